"""One poll of the change counters, which feeds every stream in this process."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connections

from players.changes import counters_of

_POLL_SECONDS = 0.15
_RETRY_SECONDS = 2
_log = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Listener:
    counter: int | None = None  # until the first poll
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Watcher:
    """Polls while anyone listens."""

    def __init__(self) -> None:
        self._listeners: dict[int, list[Listener]] = {}
        self._polling: asyncio.Task[None] | None = None
        # Django keeps a connection for each thread, so one thread means one connection.
        self._thread = ThreadPoolExecutor(1, "watcher")

    def listeners_of(self, player_id: int) -> int:
        return len(self._listeners.get(player_id, ()))

    @contextmanager
    def listen(self, player_id: int) -> Iterator[Listener]:
        listener = Listener()
        self._listeners.setdefault(player_id, []).append(listener)
        if self._polling is None:
            self._polling = asyncio.create_task(self._poll())
        try:
            yield listener
        finally:
            self._listeners[player_id].remove(listener)
            if not self._listeners[player_id]:
                del self._listeners[player_id]

    async def _poll(self) -> None:
        try:
            while self._listeners:
                await asyncio.sleep(_POLL_SECONDS if await self._look() else _RETRY_SECONDS)
        finally:
            self._polling = None
            self._thread.submit(connections.close_all)

    async def _look(self) -> bool:
        """Wake the listeners whose counter has moved. False if the database did not answer."""
        ids = list(self._listeners)
        try:
            counters = await asyncio.wrap_future(self._thread.submit(counters_of, ids))
        except Exception as error:
            _log.warning("Live updates wait for the database: %s", error)
            self._thread.submit(connections.close_all)
            return False
        for player_id in ids:
            counter = counters.get(player_id, 0)
            for listener in self._listeners.get(player_id, ()):
                if listener.counter != counter:
                    listener.counter = counter
                    listener.changed.set()
        return True
