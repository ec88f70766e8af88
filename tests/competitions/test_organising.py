from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from competitions.models import Competition, Entry, Pairing, Place
from competitions.rules.tables import Ended
from competitions.services import entries, organising
from competitions.services.corrections import correct
from competitions.services.organising import Impossible, Plan
from core.refusals import Refused, Stale
from games.models import Game
from tests.competitions.playing import (
    all_is_sound,
    beat,
    begun,
    division_of,
    entered,
    figures,
    new_club,
    pairing_of,
    plan,
    play_all,
)

pytestmark = pytest.mark.django_db


def test_each_impossible_setting_is_refused_by_its_cause():
    group, (boss,) = new_club(1)
    for settings, field, cause in [
        ({"name": "  "}, "name", "Give it a name"),
        ({"name": "x" * 61}, "name", "at most 60"),
        ({"kind": "cup"}, "kind", "Choose a league"),
        ({"clock": "3h"}, "clock", "no such clock"),
        ({"clock": "5+10"}, "clock", "cannot be live"),
        ({"clock": "7d", "season_days": 7}, "season_days", "one turn could take"),
        ({"season_days": 0}, "season_days", "from 1 to 90 days"),
        ({"rest_days": -1}, "rest_days", "from 0 to 90 days"),
        ({"kind": "swiss"}, "rounds", "from 1 to 20 rounds"),
        ({"kind": "round_robin", "break_minutes": 10**12}, "break_minutes", "A break lasts"),
        ({"starts_at": timezone.now() - timedelta(days=1)}, "starts_at", "in the past"),
        ({"starts_at": timezone.now() + timedelta(days=400)}, "starts_at", "within a year"),
    ]:
        with pytest.raises(Impossible, match=cause) as refusal:
            organising.create(boss, group, plan(**settings))
        assert refusal.value.field == field
    assert not Competition.objects.exists()


def test_only_its_organisers_change_a_competition(make_player):
    league, members = begun(4)
    beat(*members[:2])
    for player in (members[1], make_player("root", is_staff=True, is_superuser=True)):
        for action, *arguments in [
            (organising.create, league.group, plan()),
            (organising.change, league, plan(name="Mine")),
            (organising.start_now, league),
            (organising.close_now, league),
            (organising.end, league),
            (organising.remove_entrant, league, members[2]),
            (correct, pairing_of(*members[:2]), "I won"),
        ]:
            with pytest.raises(Refused, match="Only an organiser"):
                action(player, *arguments)


def test_moderators_make_the_sites_own_which_anyone_enters_unlike_a_groups(
    outsider, make_player, client_for
):
    clubs, _ = entered(1, name="Ours alone")
    moderator = make_player("moderator", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    with pytest.raises(Refused, match="Only an organiser"):
        organising.create(outsider, None, plan())

    sites = organising.create(moderator, None, plan())

    assert entries.enter(outsider, sites) == entries.enter(outsider, sites)
    assert list(Competition.objects.visible_to(outsider)) == [sites]
    with pytest.raises(Refused, match="members"):
        entries.enter(outsider, clubs)
    page = client_for(moderator).get("/admin/competitions/competition/").text
    assert ("Winter" in page, "Ours alone" in page) == (True, False)
    for competition, status in ((sites, 200), (clubs, 302)):
        address = f"/admin/competitions/competition/{competition.pk}/change/"
        assert client_for(moderator).get(address).status_code == status


def test_a_leagues_new_terms_wait_for_the_next_season():
    league, (boss, *_) = begun(4)
    league.refresh_from_db()

    organising.change(boss, league, replace(Plan.of(league), clock="72h", name="Spring"))
    organising.close_now(boss, league)
    organising.start_now(boss, league)

    terms = {(game.is_over, game.clock.code, game.label) for game in Game.objects.all()}
    assert terms == {(True, "8h+48h", "Winter"), (False, "72h", "Spring")}


def test_a_start_that_is_overdue_survives_a_change_of_name(travel):
    league, (boss, *_) = entered(3)
    shown = league.starts_at.replace(second=0, microsecond=0)
    travel(timedelta(days=1))

    changed = organising.change(boss, league, plan(name="Spring", starts_at=shown))

    assert (changed.name, changed.starts_at) == ("Spring", league.starts_at)


def test_a_tournaments_terms_are_fixed_at_its_start():
    swiss, (boss, *_) = begun(4, "swiss", rounds=3)

    with pytest.raises(Impossible, match="once a tournament has begun"):
        organising.change(boss, swiss, plan("swiss", rounds=2))
    changed = organising.change(boss, swiss, plan("swiss", rounds=3, break_minutes=5))

    assert (changed.break_minutes, changed.starts_at) == (5, None)


def test_a_repeated_close_leaves_the_next_round_alone():
    swiss, (boss, *_) = begun(4, "swiss", rounds=3)
    shown = organising.moment(swiss.latest_season())

    organising.close_now(boss, swiss, shown)

    with pytest.raises(Stale):
        organising.close_now(boss, swiss, shown)
    assert Game.objects.running().count() == 2


def test_a_correction_changes_the_table_and_not_the_game():
    _, (boss, other, third, _) = begun(4)
    beat(boss, other)
    pairing, game = pairing_of(boss, other), Game.objects.finished().values().get()
    for arguments, cause in [
        ((pairing, " "), "Give a reason"),
        ((pairing, "Typo", (10**10, 0)), "at most 9999"),
        ((pairing, "Late", (0, 0), Ended.FORFEIT), "which player"),
        ((pairing_of(boss, third), "Early"), "finished game"),
    ]:
        with pytest.raises(Refused, match=cause):
            correct(boss, *arguments)

    correct(boss, pairing, "Wrong", (1, 0))
    correct(boss, pairing, "Resigned by mistake", (300, 320))

    assert (figures(boss)[boss.pk], figures(boss)[other.pk]) == ((0, -20), (2, 20))
    assert Pairing.objects.get(pk=pairing.pk).corrected.reason == "Resigned by mistake"
    assert Game.objects.finished().values().get() == game


def test_a_correction_after_the_close_moves_promotion_and_lapses_until_the_next_draw():
    league, members = begun(12)
    boss, (first, second, third, last) = members[0], members[8:]
    play_all()
    organising.close_now(boss, league)

    def forfeits(loser, winner):
        pairing = pairing_of(loser, winner)
        correct(boss, pairing, "Engine", ended=Ended.FORFEIT, loser=pairing.players.index(loser.pk))

    forfeits(first, third)
    forfeits(first, last)
    assert {place.player for place in Place.objects.filter(move=-1)} == {second, third}
    assert Entry.objects.get(player=first).status == "lapsed"
    forfeits(last, first)
    assert Entry.objects.get(player=first).status == "active"
    forfeits(first, second)
    assert all_is_sound()

    organising.start_now(boss, league)
    assert division_of(third).tier == 1
    with pytest.raises(Refused, match="next season has been drawn"):
        correct(boss, Pairing.objects.earliest("pk"), "Too late")
