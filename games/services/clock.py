"""Starts, stops and adds to the clocks of games in memory. The caller saves them."""

from datetime import datetime, timedelta

from games.models import ClockState, Game
from games.queries.deadlines import pauses_in, put_off, recount, time_given
from games.rules.clocks import NO_TIME, time_run

CLOCK_FIELDS = ["clock_state", "deadline", "counted_from", "paused"]

TIME_TO_COME = timedelta(minutes=2)
TIME_TO_COME_IF_ARRANGED = timedelta(minutes=5)
# A live move that reached the site in time gets this long to reach the game's lock.
GRACE = timedelta(seconds=1)


def wait_for_players(game: Game, now: datetime) -> None:
    game.clock_state, game.counted_from = ClockState.WAITING, now
    game.deadline = now + (TIME_TO_COME_IF_ARRANGED if game.arranged else TIME_TO_COME)


def start_clock(game: Game, start: datetime) -> None:
    """Begin the next turn's time at `start`."""
    game.counted_from, game.deadline, game.paused, game.gifts = start, None, NO_TIME, 0
    if game.is_over:
        game.clock_state = ClockState.OVER
    elif game.mover.player.is_bot:
        game.clock_state = ClockState.BOT
    else:
        game.clock_state = ClockState.RUNNING
        game.deadline = start + game.clock.time_for_turn(game.mover.bank)
        put_off([game], [])


def stop_clock(game: Game, at: datetime, *, turn_taken: bool) -> timedelta | None:
    """Charge the turn to the mover's bank, and give how long it took. None if they have none."""
    if game.clock_state != ClockState.RUNNING or not game.bank:
        return None
    took = time_run(game.counted_from, at, pauses_in(game))
    unused, bank = max(time_given(game) - took, NO_TIME), game.mover.bank
    game.mover.bank = game.clock.bank_after(bank, unused) if turn_taken else min(bank, unused)
    return took


def add_time(game: Game, time: timedelta) -> None:
    assert game.deadline
    game.deadline += time
    recount([game])


def is_late(game: Game, now: datetime) -> bool:
    """Whether the deadline, as it stands, has passed with no move on its way."""
    grace = GRACE if game.clock.is_live else NO_TIME
    return game.deadline is not None and game.deadline + grace < now
