from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.models import Entry, Pairing, Place, Season
from competitions.queries import entrants
from competitions.queries.tables import faults
from competitions.services import entries, organising, running
from core.refusals import Refused
from games.models import Game, Rating
from games.rules.turns import Pass
from players.models import Block, Notice, Outage
from players.notices.wording import wording_of
from tests.competitions.playing import (
    all_is_sound,
    beat,
    begun,
    division_of,
    entered,
    figures,
    pairing_of,
    play_all,
    sweep,
)
from tests.games.tables import best_action, move, new_game, stored
from words.models import Dictionary
from words.services import proposals

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


def tiers(players):
    return [division_of(player).tier for player in players]


def next_season(travel):
    travel(14 * DAY)
    sweep()
    travel(2 * DAY)
    sweep()


def told(player, kind):
    return [wording_of(one) for one in Notice.objects.filter(player=player, kind=kind)]


def test_seasons_follow_by_themselves_with_promotion_and_one_notice_at_each_end(travel):
    league, members = begun(12)

    assert tiers(members) == [1] * 8 + [2] * 4
    assert Game.objects.running().count() == 28 + 6
    assert list(Notice.objects.values_list("kind", flat=True)) == ["season_start"] * 12
    assert told(members[8], "season_start")[0].title == "Winter: season 1 has begun"

    play_all()
    travel(14 * DAY - timedelta(minutes=1))
    sweep()
    assert not league.latest_season().is_over
    travel(timedelta(minutes=1))
    sweep()
    assert [place.player for place in Place.objects.titles()] == members[:1]
    assert [one.body for one in told(members[8], "season_end")] == [
        "You finished in place 1 of 4. You go up."
    ]
    travel(DAY)
    sweep()
    assert league.seasons.count() == 1

    travel(DAY)
    sweep()
    assert tiers(members) == [1] * 6 + [2, 2, 1, 1, 2, 2]
    assert all_is_sound()


def test_a_first_season_goes_by_rating_and_keeps_a_block_apart():
    _, members = entered(20)
    Rating.objects.create(player=members[19], language="en", mu=1900, sigma=50)
    Rating.objects.create(player=members[0], language="en", mu=1200, sigma=50)
    Rating.objects.create(player=members[18], language="nl", mu=1900, sigma=50)
    Block.objects.create(player=members[8], blocked=members[11])

    sweep()

    assert tiers([members[19], members[18], members[0]]) == [1, 2, 2]
    assert division_of(members[8]) != division_of(members[11])


def test_the_start_waits_for_four():
    league, members = begun(3, spare=1)

    assert (league.latest_season(), entrants.entrants_wanted(league)) == (None, 1)
    with pytest.raises(Refused, match="until 1 more player has entered"):
        organising.start_now(members[0], league)

    entries.enter(members[3], league)
    sweep()
    assert Game.objects.count() == 6


def test_games_still_running_close_as_they_stand_and_send_no_notices_of_their_own(travel):
    _, members = begun(4, clock="7d", season_days=8)
    game, late = pairing_of(*members[:2]).game, pairing_of(*members[2:]).game
    travel(2 * DAY)
    for other in Game.objects.exclude(pk__in=[game.pk, late.pk]):
        move(other, Pass())
    lead = move(game, best_action(game)).pair[0].score

    travel(6 * DAY)
    sweep()

    assert (stored(game).ending, stored(late).ending) == ("closed", "timed_out")
    assert [figures(members[0])[one.pk] for one in members] == [
        (4, lead),
        (2, -lead),
        (2, -100),
        (4, 100),
    ]
    assert Notice.objects.filter(kind="game_end").count() == 2  # of the one lost on time
    assert all_is_sound()


def test_a_table_that_is_looked_at_is_right_without_a_sweep(travel):
    league, members = begun(4)
    travel(3 * DAY)

    running.catch_up(league, division_of(members[0]))

    assert sum(points for points, _ in figures(members[0]).values()) == 12
    travel(11 * DAY)
    running.catch_up(league, division := division_of(members[0]))
    assert division.stage == "closed"


def test_an_outage_puts_the_end_off_once(travel):
    league, _ = begun(4)
    planned, now = league.latest_season().ends_at, timezone.now()
    Outage.objects.create(began=now + DAY, ended=now + 2 * DAY)

    travel(14 * DAY)
    sweep()
    sweep()

    season = league.latest_season()
    assert (season.stage, season.ends_at) == ("running", planned + DAY)


def test_no_season_closes_while_the_site_is_down(travel, time_machine):
    travel(DAY)
    league, _ = entered(4, starts_at=timezone.now() - timedelta(minutes=1))
    sweep()

    time_machine.shift(20 * DAY)
    sweep()

    assert league.latest_season().stage == "running"


def test_sitting_out_keeps_the_tier_once_in_a_row(travel):
    league, members = begun(13)
    rester = members[1]
    play_all()
    entries.sit_out(rester, league)

    next_season(travel)

    assert division_of(rester).season.number == 1
    assert division_of(members[10]).tier == 1  # third in the tier below, for the vacancy
    with pytest.raises(Refused, match="two seasons in a row"):
        entries.sit_out(rester, league)

    play_all()
    next_season(travel)
    assert (division_of(rester).season.number, division_of(rester).tier) == (3, 1)


def test_who_lost_most_games_on_time_must_enter_again_and_is_then_a_newcomer(travel):
    league, members = begun(5, spare=8)
    idle, *others = members[:5]
    for other in others:
        if (game := pairing_of(idle, other).game).pair[0].player != idle:
            move(game, Pass())
    for n, winner in enumerate(others):
        for loser in others[n + 1 :]:
            beat(winner, loser)
    for newcomer in members[5:]:
        entries.enter(newcomer, league)

    next_season(travel)

    assert Entry.objects.get(player=idle).status == "lapsed"
    assert "Enter again" in told(idle, "season_end")[0].body
    assert division_of(idle).season.number == 1

    entries.enter(idle, league)
    play_all()
    next_season(travel)
    assert (division_of(idle).season.number, division_of(idle).tier) == (3, 2)


def test_a_season_keeps_its_edition_and_its_games_leave_room_for_others(monkeypatch):
    monkeypatch.setattr(Game, "MAX_RUNNING", 1)
    league, members = entered(12)
    edition = league.dictionary.current
    next(running._steps(league))  # the draw
    word = proposals.propose(members[0], Dictionary.objects.get(pk="en-us"), "ZZYZX", "add")
    proposals.decide([word.pk], members[0], accept=True)

    sweep()

    assert set(Game.objects.values_list("edition", flat=True)) == {edition.pk}
    assert new_game(members[0], members[1]).edition != edition


def test_an_ended_league_plays_its_season_out_and_holds_no_other(travel):
    league, members = begun(4)

    organising.end(members[0], league)

    assert Game.objects.running().count() == 6
    play_all()
    next_season(travel)
    assert (Season.objects.get().stage, Season.objects.get().announced) == ("closed", True)
    with pytest.raises(Refused, match="has ended"):
        entries.enter(members[1], league)


def test_verifying_finds_a_table_that_does_not_follow_from_its_games():
    league, members = begun(4)
    organising.close_now(members[0], league)
    assert all_is_sound()

    Place.objects.filter(player=members[1]).update(move=-1)
    Pairing.objects.first().delete()

    assert [fault.split(": ")[1] for fault in faults()] == [
        "its pairings are not all against all",
        "its stored table does not follow from its games",
        "its promotions do not follow from its tables",
    ]
