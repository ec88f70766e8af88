"""One reader of the change counters, which feeds every stream in this process."""

import asyncio
import json
import logging
import select
import socket
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import connections
from django.utils import translation

from players.http.topics import drawings
from players.services import wakeups
from players.services.changes import counters_of
from wordsite.live.tokens import Grant

_POLL_SECONDS = 1  # the net under a wake-up that is lost
_RETRY_SECONDS = 1
_T = TypeVar("_T")
_log = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Listener:
    grant: Grant
    counters: dict[str, int | None]  # None until the first look
    drawn: bytes = b""  # an event that waits to be sent
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def note(self, topic: str, counter: int) -> None:
        self.counters[topic] = counter
        if None not in self.counters.values():
            self.changed.set()


class Watcher:
    """Runs while anyone listens."""

    def __init__(self) -> None:
        self.streams: Counter[int | None] = Counter()  # by player, with all guests under None
        self._listeners: dict[str, set[Listener]] = {}
        self._watching: asyncio.Task[None] | None = None
        # Django keeps a connection for each thread, so one thread means one connection.
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._reader = _Reader()

    @contextmanager
    def listen(self, grant: Grant) -> Iterator[Listener]:
        listener = Listener(grant, dict.fromkeys(grant.topics))
        self.streams[grant.player_id] += 1
        for topic in listener.counters:
            self._listeners.setdefault(topic, set()).add(listener)
        self._reader.ask_for(grant.topics)
        if self._watching is None:
            self._watching = asyncio.create_task(self._watch())
        try:
            yield listener
        finally:
            self.streams[grant.player_id] -= 1
            if not self.streams[grant.player_id]:
                del self.streams[grant.player_id]
            for topic in listener.counters:
                self._listeners[topic].remove(listener)
                if not self._listeners[topic]:
                    del self._listeners[topic]
            if not self._listeners:
                self._reader.ask_for(())

    async def _watch(self) -> None:
        try:
            while self._listeners:
                try:
                    await self._tell(await self._in_thread(self._reader.read, self._listeners))
                except Exception as error:
                    _log.warning("Live updates wait for the database: %s", error)
                    self._thread.submit(self._reader.close)
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._watching = None
            self._thread.submit(self._reader.close)

    async def _tell(self, counters: dict[str, int]) -> None:
        """Wake the listeners whose counter has moved, first those who wait for no drawing."""
        audiences = defaultdict(list)
        for topic, counter in counters.items():
            for listener in self._listeners.get(topic, ()):
                grant, known = listener.grant, listener.counters[topic]
                if known == counter:
                    continue
                if grant.drawing and topic == grant.followed[-1] and known is not None:
                    audiences[grant.drawing, topic, grant.language].append(listener)
                else:
                    listener.note(topic, counter)
        for (name, topic, language), audience in audiences.items():
            event = await self._in_thread(_draw, name, topic, language, counters[topic])
            for listener in audience:
                listener.drawn = event
                listener.note(topic, counters[topic])

    async def _in_thread(self, work: Callable[..., _T], *arguments: object) -> _T:
        return await asyncio.wrap_future(self._thread.submit(work, *arguments))


class _Reader:
    """Waits for a reason to read counters. Only `ask_for` is for other threads than its own."""

    def __init__(self) -> None:
        self._ear: wakeups.Ear | None = None
        self._poll_at = 0.0
        self._asked: list[str] = []
        self._bell, self._button = socket.socketpair()
        self._button.setblocking(False)

    def ask_for(self, topics: tuple[str, ...]) -> None:
        self._asked.extend(topics)
        with suppress(BlockingIOError):
            self._button.send(b".")

    def read(self, followed: dict[str, set[Listener]]) -> dict[str, int]:
        """The counters that may have moved, once there are any or the poll is due."""
        topics = self._wait()
        if wakeups.EVERYTHING in topics or time.monotonic() >= self._poll_at:
            self._poll_at = time.monotonic() + _POLL_SECONDS
            return counters_of(list(followed))
        wanted = [topic for topic in topics if topic in followed]
        return counters_of(wanted) if wanted else {}

    def close(self) -> None:
        if self._ear:
            self._ear.close()
        self._ear, self._poll_at = None, 0
        connections.close_all()

    def _wait(self) -> set[str]:
        if not self._ear:
            with suppress(OSError):  # A full or read-only disk has no room for a pipe.
                self._ear = wakeups.listen()
        # A wake-up that came during a query has been read from the connection already.
        if not (topics := self._heard()):
            poll = select.poll()  # `select.select` fails in a process with over 1,024 sockets.
            for source in filter(None, [self._bell, self._ear]):
                poll.register(source, select.POLLIN)
            ready = dict(poll.poll(max(0, self._poll_at - time.monotonic()) * 1000))
            if self._bell.fileno() in ready:
                self._bell.recv(2**16)
            topics = self._heard()
        while self._asked:
            topics.add(self._asked.pop())
        return topics

    def _heard(self) -> set[str]:
        return self._ear.heard() if self._ear else set()


def _draw(name: str, topic: str, language: str, counter: int) -> bytes:
    """The event that carries a drawing. Without one, the pages fetch for themselves."""
    try:
        with translation.override(language):
            html = drawings[name](topic)
    except Exception:
        _log.exception("%s could not be drawn", topic)
        return b""
    data = json.dumps({"counter": counter, "html": html}, ensure_ascii=False)
    return f"event: drawn\ndata: {data}\n\n".encode() if html else b""
