"""Turns stale turns into resignations."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from core.batches import batches, paced
from games.models import Game
from games.services.turns import resign_overdue
from players.services import outages

_log = logging.getLogger(__name__)
_BATCH = {"sqlite": 100, "postgresql": 400}  # On SQLite, every move waits for a batch.
_PUT_OFF = timedelta(minutes=10)


def sweep_stale_turns() -> None:
    now = outages.known_until(timezone.now())
    due = Game.objects.running().filter(deadline__lt=now).exclude(sweep_after__gt=now)
    ids = list(due.order_by("deadline").values_list("pk", flat=True))
    for batch in batches(ids, _BATCH[connection.vendor]):
        _resign(batch, now)


def _resign(ids: Sequence[int], now: datetime) -> None:
    try:
        resign_overdue(ids, now)
    except Exception:
        if len(ids) == 1:
            _log.exception("Game %s could not be resigned, and is put off.", ids[0])
            Game.objects.filter(pk=ids[0]).update(sweep_after=now + _PUT_OFF)
        else:
            for game_id in paced(ids):
                _resign([game_id], now)
