"""When a turn runs out."""

from collections.abc import Sequence
from datetime import datetime

from games.models import Game
from players import outages

CLOCK_FIELDS = ["deadline", "credited_to"]


def start_clock(game: Game, now: datetime) -> None:
    """Begin the next turn's time, without saving. Bots never run out of it."""
    timed = not game.is_over and not game.pair[game.to_move].player.is_bot
    game.deadline = now + game.turn_length if timed else None
    game.moved_at = game.credited_to = now
    game.days_given = 0


def credit_outages(games: Sequence[Game]) -> None:
    """Put off each deadline by the down time that it does not yet include, without saving.

    Saved or not, an outage counts once: `credited_to` moves with the deadline.
    """
    starts = [game.credited_to for game in games if game.deadline]
    if starts and (down := outages.since(min(starts))):
        for game in games:
            if game.deadline:
                game.deadline = outages.extend(game.deadline, game.credited_to, down)
                game.credited_to = max(game.credited_to, down[-1].ended)


def overdue(games: Sequence[Game], now: datetime) -> list[Game]:
    """Those of `games` whose turn has run out, after crediting any outage."""

    def late(games: Sequence[Game]) -> list[Game]:
        return [game for game in games if game.deadline and game.deadline < now]

    suspects = late(games)
    credit_outages(suspects)
    return late(suspects)
