"""Rations the computer's turns against players' bots, which never tire and answer at once.

The slow queue holds one such turn, however many wait in the database, so a person waits for one
at most. Together they get a share of each minute, and then wait for the sweep.
"""

import time
from collections.abc import Callable
from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from core.queueing import enqueue
from games.models import ClockState, Game, Pool

SECONDS_A_MINUTE = 20
_QUEUED = "sparring-queued"
_LOST_AFTER_SECONDS = 60
_REST_AFTER_FAILING = timedelta(minutes=2)


def keep_going() -> None:
    """Queue the turn that has waited longest, unless one is queued or the share is used up."""
    if cache.get(_QUEUED) or cache.get(_spent_key(), 0) >= SECONDS_A_MINUTE:
        return
    waiting = Game.objects.running().filter(
        deadline=None, clock_state=ClockState.BOT, pool=Pool.BOTS
    )
    due = waiting.exclude(sweep_after__gt=timezone.now()).order_by("moved_at", "pk")
    game_id = due.values_list("pk", flat=True).first()
    if game_id and cache.add(_QUEUED, game_id, _LOST_AFTER_SECONDS):
        enqueue("games.tasks.spar", game_id)


def spar(game_id: int, take_turn: Callable[[int], None]) -> None:
    """Have that turn taken, charge it to this minute, and queue the next."""
    game, began = Game.objects.filter(pk=game_id), time.monotonic()
    # Set beforehand, so that a turn which kills its worker does not hold up the others either.
    game.update(sweep_after=timezone.now() + _REST_AFTER_FAILING)
    try:
        take_turn(game_id)
        game.update(sweep_after=None)
    finally:
        key = _spent_key()
        cache.set(key, cache.get(key, 0) + time.monotonic() - began, 120)
        if cache.get(_QUEUED) == game_id:
            cache.delete(_QUEUED)
        keep_going()


def _spent_key() -> str:
    return f"sparring-spent:{timezone.now():%H:%M}"
