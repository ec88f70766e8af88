"""Beat's scheduler."""

import logging
from typing import Any

from celery import beat

_log = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):  # type: ignore[misc]
    """Tells once that the broker is away, where Celery logs a long traceback for each task."""

    _has_told = False

    def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except beat.SchedulingError as error:
            if not self._has_told:
                _log.error("%s", error)
            self._has_told = True
        else:
            self._has_told = False
