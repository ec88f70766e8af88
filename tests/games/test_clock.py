from datetime import timedelta

import pytest
from django.utils import timezone

from core.refusals import Refused, Stale
from games.models import Game
from games.queries.history import damage
from games.rules.turns import Pass
from games.services.sweeping import sweep_stale_turns
from games.services.turns import give_time, up_to_date
from players.models import Outage
from players.services import outages
from tests.games.tables import move, new_game, stored

HOUR, MINUTE = timedelta(hours=1), timedelta(minutes=1)


@pytest.fixture
def go_down(travel, time_machine):
    """Lets time pass with no heartbeat."""

    def down_for(length):
        travel(timedelta())
        time_machine.shift(length)

    return down_for


def test_a_move_just_in_time_gives_the_other_player_72_hours(game, travel):
    travel(72 * HOUR - MINUTE)
    game = move(game, Pass())
    assert game.deadline - game.moved_at == 72 * HOUR


def test_a_late_move_is_a_resignation_without_any_sweep(game, travel):
    travel(72 * HOUR + MINUTE)
    with pytest.raises(Refused, match="ran out"):
        move(game, Pass())
    game = stored(game)
    assert (game.ending, game.winner, game.moves.get().kind) == ("timed_out", 1, "timeout")


def test_looking_at_an_overdue_game_ends_it(game, travel):
    travel(73 * HOUR)
    assert up_to_date([stored(game)])[0].ending == stored(game).ending == "timed_out"


def test_the_sweep_resigns_whoever_is_overdue_once(alice, bob, travel):
    first, second = new_game(alice, bob), move(new_game(alice, bob), Pass())
    travel(2 * HOUR)
    fresh = new_game(alice, bob)
    travel(71 * HOUR)
    sweep_stale_turns()
    sweep_stale_turns()
    games = [stored(game) for game in (first, second, fresh)]
    results = [[seat.result for seat in game.pair] for game in games]
    assert results == [["lost", "won"], ["won", "lost"], ["", ""]]
    assert [(game.step, damage(game)) for game in games] == [(1, ""), (2, ""), (0, "")]


def test_a_damaged_game_is_put_off_and_does_not_stop_the_sweep(alice, bob, travel, caplog):
    damaged, sound = new_game(alice, bob), new_game(alice, bob)
    Game.objects.filter(pk=damaged.pk).update(layout="?")
    travel(73 * HOUR)
    sweep_stale_turns()
    sweep_stale_turns()
    assert (stored(damaged).is_over, stored(sound).is_over) == (False, True)
    assert caplog.messages == [f"Game {damaged.pk} could not be resigned, and is put off."]


def test_the_first_move_after_a_long_outage_is_in_time(game, travel, go_down):
    travel(70 * HOUR)
    go_down(48 * HOUR)
    assert move(game, Pass()).moves.get().kind == "pass"


def test_an_outage_is_credited_exactly_once(game, travel, go_down):
    travel(70 * HOUR)
    go_down(48 * HOUR)
    outages.note_site_is_up(timezone.now())
    for _ in range(2):
        sweep_stale_turns()
        [shown] = up_to_date([stored(game)])
        assert abs(shown.deadline - game.deadline - 48 * HOUR) < MINUTE
    travel(2 * HOUR + MINUTE)
    sweep_stale_turns()
    assert stored(game).ending == "timed_out"


def test_a_worker_resigns_nobody_while_the_web_is_down(game, travel, go_down):
    travel(71 * HOUR)
    go_down(5 * HOUR)
    sweep_stale_turns()
    assert not stored(game).is_over


def test_a_restart_of_under_ten_minutes_counts(game, travel, go_down):
    travel(72 * HOUR - MINUTE)
    go_down(9 * MINUTE)
    with pytest.raises(Refused, match="ran out"):
        move(game, Pass())
    assert not Outage.objects.exists()


def test_an_outage_after_the_deadline_saves_nobody(game, travel, go_down):
    travel(73 * HOUR)
    go_down(48 * HOUR)
    with pytest.raises(Refused, match="ran out"):
        move(game, Pass())


def test_an_outage_in_an_earlier_turn_does_not_lengthen_this_one(game, go_down):
    go_down(5 * HOUR)
    outages.note_site_is_up(timezone.now())
    game = move(game, Pass())
    assert up_to_date([stored(game)])[0].deadline == game.deadline


def test_a_bot_has_no_deadline(alice, make_player):
    assert new_game(make_player("A bot", bot_level=1), alice).deadline is None


def test_a_day_is_given_once_for_each_press_and_only_to_the_opponent(game, alice, bob):
    give_time(game.pk, bob, step=0, gifts=0)
    with pytest.raises(Stale):
        give_time(game.pk, bob, step=0, gifts=0)
    with pytest.raises(Refused, match="opponent"):
        give_time(game.pk, alice, step=0, gifts=1)
    assert stored(game).deadline - game.deadline == 24 * HOUR
