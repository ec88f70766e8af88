"""Decides when a worker should make way for a fresh one.

Python never gives back the memory of what it has imported, such as numba, or has long cached.
A fork of the supervisor starts in a moment, and shares most of its memory.
"""

import time

import psutil

_GROWTH = 15 * 2**20
_QUIET_SECONDS = 8
_REAL_WORK_SECONDS = 0.2  # of processor time, which a sweep that finds nothing stays under
# Somebody waits for these, and will soon wait for the next.
_AWAITED = {"games.tasks.move_bot", "games.tasks.spar", "games.tasks.weigh_try"}
_AWAITED_SECONDS = 600


class Shedding:
    def __init__(self) -> None:
        self._fresh_size = _size()
        self._needed_until = time.monotonic() + _QUIET_SECONDS

    def note(self, task: str, processor_seconds: float) -> None:
        """Count a task that has just finished."""
        if task in _AWAITED:
            self._keep_for(_AWAITED_SECONDS)
        elif processor_seconds > _REAL_WORK_SECONDS:
            self._keep_for(_QUIET_SECONDS)

    def is_due(self) -> bool:
        return time.monotonic() > self._needed_until and _size() > self._fresh_size + _GROWTH

    def _keep_for(self, seconds: float) -> None:
        self._needed_until = max(self._needed_until, time.monotonic() + seconds)


def _size() -> int:
    return psutil.Process().memory_info().rss
