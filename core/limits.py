"""Rate limits. A `Limit` is counted in the database that all processes share."""

import logging
import math
import threading
import time
from collections import Counter
from dataclasses import dataclass

from django.db import OperationalError
from django.utils.translation import ngettext

from core.cache import shared
from core.refusals import Refused

_log = logging.getLogger(__name__)


class TooFast(Refused):
    status = 429
    seconds = 60  # until it is worth trying again


@dataclass(frozen=True)
class Limit:
    """At most `count` of something in the `seconds` that follow the first."""

    name: str
    count: int
    seconds: int

    def spend(self, sender: object) -> None:
        """Count one more for `sender`, or raise `TooFast`. Call it outside any transaction."""
        try:
            wait = shared.take(f"spent:{self.name}:{sender}", self.count, self.seconds)
        except OperationalError as error:
            # A database that cannot count cannot store an action either, but it can still be read.
            _log.warning("The limit on %s was not counted: %s", self.name, error)
            return
        if wait is not None:
            raise _too_fast(wait.total_seconds())


class LocalLimit:
    """At most `count` of something a minute in this process, counted in memory.

    It is for reads so light and frequent that a write to count each would cost more than they do.
    """

    def __init__(self, count: int) -> None:
        self.count = count
        self._spent: Counter[str] = Counter()
        self._ends = 0.0
        self._lock = threading.Lock()

    def spend(self, sender: object) -> None:
        """Count one more for `sender`, or raise `TooFast`."""
        with self._lock:
            now = time.monotonic()
            # All senders share one minute, so the counts never hold more than a minute's senders.
            if now >= self._ends:
                self._spent.clear()
                self._ends = now + 60
            if self._spent[str(sender)] >= self.count:
                raise _too_fast(self._ends - now)
            self._spent[str(sender)] += 1


def _too_fast(seconds: float) -> TooFast:
    minutes = max(1, math.ceil(seconds / 60))
    message = ngettext(
        "You are doing that too often. Try again in %(minutes)d minute.",
        "You are doing that too often. Try again in %(minutes)d minutes.",
        minutes,
    )
    refusal = TooFast(message, "too_fast", minutes=minutes)
    refusal.seconds = max(1, math.ceil(seconds))
    return refusal
