"""Starting and closing, cut short at every write, and run by several workers at once."""

from datetime import timedelta
from functools import partial

import pytest
from django.db import connection

from competitions import tasks
from competitions.models import Division, Entry, Pairing, Place, Season
from competitions.services import entries, organising, pairings, running
from games.models import Game
from games.rules.turns import Pass, Resign
from games.services.turns import act
from players.models import Notice
from tests.competitions.playing import all_is_sound, begun, entered, plan, play_all, sweep
from tests.racing import race

pytestmark = [pytest.mark.database, pytest.mark.django_db]
racing = pytest.mark.django_db(transaction=True)


class Killed(BaseException):
    pass


def killed_at_every_write(task):
    """Run `task` again and again, killed at the first write that it has not yet been killed at."""
    survived, kills = 0, 0

    def kill(execute, sql, *arguments):
        nonlocal writes
        if sql.startswith(("INSERT", "UPDATE")):
            writes += 1
            if writes > survived:
                raise Killed
        return execute(sql, *arguments)

    while True:
        writes, before = 0, progress()
        try:
            with connection.execute_wrapper(kill):
                task()
        except Killed:
            kills += 1
            survived = survived + 1 if progress() == before else 0
        else:
            return kills


def progress():
    stages = [list(model.objects.values_list("stage")) for model in (Season, Division)]
    return stages, Game.objects.count()


def counts():
    notices = [Notice.objects.filter(kind=kind).count() for kind in ("season_start", "season_end")]
    return Season.objects.count(), Game.objects.count(), Game.objects.running().count(), *notices


def test_a_start_and_a_close_that_are_killed_at_every_write_do_everything_once():
    entered(12)

    assert killed_at_every_write(tasks.run_leagues) > 15
    assert counts() == (1, 34, 34, 12, 0)

    Season.objects.update(ends_at=Season.objects.get().started_at)
    assert killed_at_every_write(tasks.run_leagues) > 15
    assert counts() == (1, 34, 0, 12, 12)
    assert Place.objects.exclude(move=0).count() == 4
    assert all_is_sound()


def test_a_round_that_is_killed_at_every_write_is_paired_once():
    begun(5, "swiss", rounds=2)
    play_all()

    assert killed_at_every_write(tasks.run_tournaments) > 5

    assert (Pairing.objects.count(), Game.objects.running().count()) == (6, 2)
    assert all_is_sound()


def test_a_division_that_fails_holds_up_no_other_and_is_tried_again(monkeypatch, caplog):
    entered(12)
    start_round = pairings.start_round
    with monkeypatch.context() as patch:
        patch.setattr(pairings, "start_round", lambda *a: 1 / (a[0].tier - 1) and start_round(*a))
        sweep()
    assert Game.objects.count() == 6
    assert "is left starting" in caplog.text

    sweep()
    assert Game.objects.count() == 34


def test_a_sweep_that_runs_out_of_time_has_shared_it_and_the_next_goes_on(monkeypatch):
    large, members = entered(24)
    small = organising.create(members[0], large.group, plan())
    for member in members[:4]:
        entries.enter(member, small)
    with monkeypatch.context() as patch:
        patch.setattr(running, "_TURN_SECONDS", 0)
        patch.setattr(running, "_LEAST_STEPS", 4)
        tasks.run_leagues()
    assert Game.objects.count() == 28 + 6

    tasks.run_leagues()
    assert Game.objects.count() == 3 * 28 + 6


@racing
def test_workers_and_players_at_once_make_and_end_each_game_once():
    league, members = entered(20)

    race(*[tasks.run_leagues] * 3, partial(entries.withdraw, members[19], league))
    sweep()

    assert not Game.objects.running().played_by(members[19]).exists()
    assert Season.objects.get().stage == "running"
    assert all_is_sound()

    games = Game.objects.running().with_seats()[::9]
    Season.objects.update(ends_at=Season.objects.get().started_at + timedelta(microseconds=1))
    race(
        *[tasks.run_leagues] * 3,
        partial(entries.withdraw, members[3], league),
        *(partial(act, game.pk, game.pair[0].player, Pass(), 0) for game in games),
        *(partial(act, game.pk, game.pair[1].player, Resign()) for game in games),
    )

    assert Season.objects.get().announced
    assert not Game.objects.running().exists()
    assert all_is_sound()


@racing
def test_phones_and_a_worker_at_once_pair_one_round():
    swiss, _ = begun(6, "swiss", rounds=3, clock="5+10")
    Game.objects.update(ending="closed", ended_at=swiss.created_at)

    def look():
        running.catch_up(type(swiss).objects.get())

    race(tasks.run_tournaments, look, look, look)

    assert (Season.objects.get().round, Game.objects.running().count()) == (2, 3)


@racing
def test_the_last_place_goes_to_one():
    tournament, members = entered(11, "round_robin", spare=4, starts_at=None)

    race(*(partial(entries.enter, member, tournament) for member in members[11:]))

    assert Entry.objects.count() == 12
