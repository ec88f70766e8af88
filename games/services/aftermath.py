"""What else happens, in the same transaction, when games start, move on or end."""

from collections.abc import Sequence
from datetime import datetime

from games.models import Game
from games.services.ratings import rate
from games.services.reminders import notify_of_turns
from players.changes import bump
from players.queueing import enqueue


def after_turns(games: Sequence[Game], now: datetime) -> None:
    """`games` are locked and saved, with their pairs loaded.

    A move passes one and the sweep a hundred, so each step here works on all of them at once.
    """
    rate(games, now)
    notify_of_turns(games)
    bump(*(seat.player_id for game in games for seat in game.pair))
    for game in games:
        if not game.is_over and game.pair[game.to_move].player.is_bot:
            enqueue("games.tasks.move_bot", game.pk)
