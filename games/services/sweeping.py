"""Turns stale turns into resignations."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Game
from games.services.turns import resign_overdue
from players import outages

_log = logging.getLogger(__name__)
_BATCH = 100
_PUT_OFF = timedelta(minutes=10)


def sweep_stale_turns() -> None:
    now = outages.known_until(timezone.now())
    due = Game.objects.running().filter(deadline__lt=now).exclude(sweep_after__gt=now)
    ids = list(due.order_by("deadline").values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        _resign(ids[start : start + _BATCH], now)


def _resign(ids: Sequence[int], now: datetime) -> None:
    try:
        resign_overdue(ids, now)
    except Exception:
        if len(ids) == 1:
            _log.exception("Game %s could not be resigned, and is put off.", ids[0])
            Game.objects.filter(pk=ids[0]).update(sweep_after=now + _PUT_OFF)
        else:
            for game_id in ids:
                _resign([game_id], now)
