"""What else happens, in the same transaction, when games start, move on or end."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.dispatch import Signal

from core.queueing import enqueue
from games.models import ClockState, Game, Pool
from games.services import sparring
from games.services.ratings import rate
from games.services.reminders import notify_of_turns
from players.services.changes import announce, player_topic

# Each is sent with `games`, in the transaction that ended them.
ended = Signal()
arranged_ended = Signal()


def after_turns(games: Sequence[Game], now: datetime, *, quiet: bool = False) -> None:
    """`games` are locked and saved, with their pairs loaded. If `quiet`, nobody gets a notice.

    A move passes one and the sweep a hundred, so each step here works on all of them at once.
    """
    rate(games, now)
    if not quiet:
        notify_of_turns(games)
    publish(games)
    for game in games:
        if game.clock_state == ClockState.BOT and game.pool == Pool.BOTS:
            transaction.on_commit(sparring.keep_going, robust=True)
        elif game.clock_state == ClockState.BOT:
            enqueue("games.tasks.move_bot", game.pk)
    if over := [game for game in games if game.is_over]:
        ended.send(Game, games=over)
    if arranged := [game for game in over if game.arranged]:
        arranged_ended.send(Game, games=arranged)


def publish(games: Sequence[Game]) -> None:
    """Refresh the pages of these games' players and watchers, when this transaction commits."""
    players = (player_topic(seat.player_id) for game in games for seat in game.pair)
    announce(*players, *(game.topic for game in games))
