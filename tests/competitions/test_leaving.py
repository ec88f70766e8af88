import pytest

from competitions.models import Competition, Entry, Place
from competitions.queries import entrants
from competitions.services import entries, organising, running, seasons
from games.models import Game
from players.models import Player
from players.services import groups, suspension
from tests.competitions.playing import (
    all_is_sound,
    beat,
    begun,
    division_of,
    entered,
    figures,
    sweep,
)
from tests.downloads import download
from wordsite.personal_data.deletion import delete_account

pytestmark = pytest.mark.django_db

WAYS = {
    "withdraws": lambda player, league, boss: entries.withdraw(player, league),
    "is removed": lambda player, league, boss: organising.remove_entrant(boss, league, player),
    "is suspended": lambda player, league, boss: suspension.suspend(player, boss),
    "is deleted": lambda player, league, boss: delete_account(player),
    "leaves the group": lambda player, league, boss: groups.leave_group(player, league.group),
}


@pytest.mark.parametrize("way", WAYS)
def test_one_who_goes_keeps_their_results_and_forfeits_the_rest_at_once(
    way, django_capture_on_commit_callbacks
):
    league, (boss, goer, third, fourth) = begun(4)
    beat(goer, boss)

    with django_capture_on_commit_callbacks(execute=True):
        WAYS[way](goer, league, boss)

    assert figures(boss) == {
        third.pk: (2, 100),
        fourth.pk: (2, 100),
        goer.pk: (2, -100),
        boss.pk: (0, -100),
    }
    assert Game.objects.filter(ending="forfeit").count() == 2
    assert Place.objects.get(withdrawn=True).player == goer
    assert entrants.entrants_wanted(league) == 1
    assert all_is_sound()


@pytest.mark.parametrize("look", [False, True])
def test_two_who_went_unnoticed_both_forfeit_their_game(look):
    league, members = begun(4)
    Player.objects.filter(pk__in=[one.pk for one in members[2:]]).update(is_active=False)

    running.catch_up(league, division_of(members[0])) if look else sweep()

    assert list(figures(members[0]).values()) == [(4, 200), (4, 200), (0, -200), (0, -200)]
    assert all_is_sound()


def test_who_goes_between_the_draw_and_the_start_forfeits_with_no_game():
    league, members = entered(4)
    seasons.draw(league)
    entries.withdraw(members[2], league)
    delete_account(members[3])

    sweep()

    assert Game.objects.count() == 1
    assert list(figures(members[0]).values()) == [(4, 200), (4, 200), (0, -200), (0, -200)]
    assert all_is_sound()


def test_a_withdrawal_that_the_start_overtook_is_put_right_by_the_sweep():
    _, members = begun(4)
    Entry.objects.filter(player=members[3]).update(status="withdrawn")

    sweep()

    assert figures(members[0])[members[3].pk] == (0, -300)


def test_entering_again_after_withdrawing_holds_for_the_next_season():
    league, members = begun(4)
    entries.withdraw(members[3], league)
    entries.enter(members[3], league)

    organising.close_now(members[0], league)
    organising.start_now(members[0], league)

    assert division_of(members[3]).season.number == 2


def test_a_competition_goes_with_its_group(django_capture_on_commit_callbacks):
    league, members = begun(4)

    for member in members:
        with django_capture_on_commit_callbacks(execute=True):
            groups.leave_group(member, league.group)

    assert not Competition.objects.exists()
    assert not Game.objects.running().exists()


def test_the_download_has_my_entries_places_and_pairings():
    _, members = begun(4)

    data = download(members[1])

    assert data["competition_entries"][0]["competition"] == "Winter"
    assert data["competition_places"][0]["seed"] == 2
    assert len(data["pairings_moving_first"] + data["pairings_moving_second"]) == 3
