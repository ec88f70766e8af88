from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from competitions.models import Entry, Pairing, Place
from competitions.services import entries, organising, running
from core.refusals import Refused
from games.models import Game
from players.models import Notice
from players.notices.wording import wording_of
from players.services.changes import counters_of
from tests.competitions.playing import (
    all_is_sound,
    begun,
    division_of,
    entered,
    figures,
    play_all,
    sweep,
)

pytestmark = pytest.mark.django_db
MINUTE = timedelta(minutes=1)


def paired_in(round):
    pairs = Pairing.objects.filter(round=round).values_list("first", "second")
    return {player for pair in pairs for player in pair if player}


def ids(players):
    return {player.pk for player in players}


def has_ended(tournament):
    tournament.refresh_from_db()
    return bool(tournament.ended_at) and all_is_sound()


def test_a_slow_round_robin_starts_every_game_at_once_and_ends_with_the_last():
    tournament, members = begun(5, "round_robin", spare=1)

    assert Game.objects.running().count() == 10
    with pytest.raises(Refused, match="Entry has closed"):
        entries.enter(members[5], tournament)

    play_all()
    sweep()
    assert has_ended(tournament)
    assert Place.objects.titles().get().player == members[0]
    notice = Notice.objects.get(player=members[1], kind="season_end")
    assert wording_of(notice).body == "You finished in place 2 of 5."


def test_a_live_round_robin_goes_round_by_round_and_one_who_left_forfeits_the_rest():
    tournament, members = entered(5, "round_robin", spare=1, clock="5+10")
    entries.enter(members[5], tournament)
    sweep()
    with pytest.raises(Refused, match="Entry has closed"):
        entries.check_in(members[5], tournament)
    entries.withdraw(members[4], tournament)

    for _ in range(5):
        assert 0 < Game.objects.running().count() <= 2
        play_all()
        sweep()

    assert has_ended(tournament)
    assert [points for points, _ in figures(members[0]).values()] == [10, 8, 6, 4, 0]


def test_a_tournament_is_full_at_its_limit():
    tournament, members = entered(12, "round_robin", spare=1)

    with pytest.raises(Refused, match="full: it has 12"):
        entries.enter(members[12], tournament)
    entries.withdraw(members[1], tournament)
    assert entries.enter(members[12], tournament).is_active


def test_a_swiss_has_breaks_byes_and_late_entry_until_half_way(travel):
    swiss, members = begun(5, "swiss", spare=2, rounds=3, break_minutes=10)
    assert Pairing.objects.get(second=None).first == members[4]
    entries.enter(members[5], swiss)
    assert figures(members[0])[members[5].pk] == (0, 0)

    play_all()
    sweep()
    travel(9 * MINUTE)
    sweep()
    assert not paired_in(2)
    travel(MINUTE)
    sweep()
    assert paired_in(2) == ids(members[:6])
    with pytest.raises(Refused, match="Entry has closed"):
        entries.enter(members[6], swiss)

    play_all()
    sweep()
    organising.start_now(members[0], swiss)
    play_all()
    sweep()
    assert has_ended(swiss)
    assert figures(members[0])[members[0].pk] == (6, 300)


def test_a_live_swiss_pairs_those_present_and_the_absent_forfeit_once(travel):
    swiss, members = entered(4, "swiss", spare=1, rounds=4, clock="10+10")
    entries.enter(members[4], swiss)
    sweep()
    assert paired_in(1) == ids(members[:4])

    travel(5 * MINUTE + timedelta(seconds=1))  # and nobody came
    running.catch_up(swiss)

    assert set(figures(members[0]).values()) == {(0, 0)}
    assert not Game.objects.running().exists()
    assert not Entry.objects.exclude(checked_in_at=None).exists()

    for member in (members[0], members[1], members[4]):
        entries.check_in(member, swiss)
    entries.check_out(members[1], swiss)
    sweep()
    assert paired_in(2) == ids([members[0], members[4]])


def test_closing_a_live_round_gives_the_game_to_the_one_who_came():
    swiss, members = begun(4, "swiss", rounds=1, clock="5+10")
    members[3].seats.update(came=True)

    organising.close_now(members[0], swiss)

    assert list(figures(members[0]).values()) == [(2, 100), (0, 0), (0, 0), (0, -100)]


def test_a_live_swiss_that_everyone_has_left_ends_after_an_hour(travel):
    swiss, members = begun(4, "swiss", rounds=3, clock="5+10")
    play_all()
    for member in members:
        entries.check_out(member, swiss)
    sweep()
    assert not has_ended(swiss)

    travel(61 * MINUTE)
    sweep()
    assert has_ended(swiss)


def test_a_swiss_ends_when_all_have_met():
    swiss, _ = begun(3, "swiss", rounds=5)

    for _ in range(3):
        play_all()
        sweep()

    assert has_ended(swiss)
    assert (Game.objects.count(), Pairing.objects.filter(second=None).count()) == (3, 3)


def test_the_end_of_a_rounds_last_game_refreshes_the_table_and_brings_the_next_round(
    django_capture_on_commit_callbacks,
):
    _, members = begun(4, "swiss", rounds=3, clock="5+10")
    Game.objects.update(clock_state="running")
    topic = division_of(members[0]).topic
    before = counters_of([topic])[topic]

    with django_capture_on_commit_callbacks(execute=True):
        play_all()
        assert counters_of([topic])[topic] == before + 2

    assert paired_in(2) == ids(members)


def test_looking_at_a_round_in_play_writes_nothing():
    swiss, _ = begun(4, "swiss", rounds=3, clock="5+10")

    with CaptureQueriesContext(connection) as queries:
        running.catch_up(swiss)

    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_an_organiser_ends_a_swiss_after_the_round_in_play():
    swiss, members = begun(4, "swiss", rounds=3)

    organising.end(members[0], swiss)
    play_all()
    sweep()

    assert has_ended(swiss)
    assert not paired_in(2)
