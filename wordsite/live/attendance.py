"""Gathers the pings of this process's pages, and writes them in one transaction a second."""

import asyncio
import logging
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import Error, connections

from players.services import presence

_GATHER_SECONDS = 1
_REST_SECONDS = 0.05  # between writes, however many arrive
_log = logging.getLogger(__name__)


class Attendance:
    """Runs until the last page that it has heard from counts as gone."""

    def __init__(self) -> None:
        self._heard_at: dict[tuple[str, int], float] = {}
        self._unwritten: set[tuple[str, int]] = set()
        self._keeping: asyncio.Task[None] | None = None
        # Not the watcher's thread, which must never wait for a lock.
        self._thread = ThreadPoolExecutor(1, "attendance")

    def hear(self, pairs: Collection[tuple[str, int]]) -> None:
        if self._keeping is None:
            self._arrived = asyncio.Event()
            self._keeping = asyncio.create_task(self._keep())
        if any(pair not in self._heard_at for pair in pairs):
            self._arrived.set()
        self._heard_at.update(dict.fromkeys(pairs, time.monotonic()))
        self._unwritten.update(pairs)

    async def _keep(self) -> None:
        remembered = presence.LASTS.total_seconds() + 3 * _GATHER_SECONDS
        try:
            while self._heard_at:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._arrived.wait(), _GATHER_SECONDS)
                self._arrived.clear()
                pairs, self._unwritten = self._unwritten, set()
                await asyncio.wrap_future(self._thread.submit(_write, pairs))
                await asyncio.sleep(_REST_SECONDS)
                since = time.monotonic() - remembered
                self._heard_at = {pair: at for pair, at in self._heard_at.items() if at > since}
        finally:
            self._keeping, self._heard_at = None, {}
            self._thread.submit(connections.close_all)


def _write(pairs: Collection[tuple[str, int]]) -> None:
    try:
        presence.note_present(pairs)
        presence.drop_absent()
    except Error as error:
        _log.warning("Presence waits for the database: %s", error)
        connections.close_all()
