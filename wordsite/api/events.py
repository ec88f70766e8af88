"""The event stream. Django checks the token, and the event loop then keeps the stream."""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Annotated, Literal

from a2wsgi.asgi_typing import Receive, Send
from django.db import Error
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import Field, RootModel

from core.api.shapes import Reply
from core.api.streams import streamed_as
from core.http.long_replies import Feed
from core.limits import TooFast
from games.api import events as games
from players.api.auth import token_of
from players.models import Token
from players.services import presence, tokens
from wordsite.backups.lock import is_restoring
from wordsite.http.handover import in_thread, send_body
from wordsite.live import stream
from wordsite.live.tokens import Grant
from wordsite.live.watcher import Listener

router = Router(tags=["Events"])

_PRESENCE_SECONDS = presence.LASTS.total_seconds() / 2
_RETRY_SECONDS = 1
_HEARTBEAT = b":\n\n"
_log = logging.getLogger(__name__)
_lookers = ThreadPoolExecutor(2, "events")


class ReadyEvent(Reply):
    """All that was waiting when the stream opened has been told."""

    type: Literal["ready"] = "ready"


class ClosedEvent(Reply):
    """The site is ending this stream, and says why."""

    type: Literal["closed"] = "closed"
    code: Literal["invalid_token", "too_many_streams"]


_Told = games.Event | ReadyEvent | ClosedEvent


class Event(RootModel[Annotated[_Told, Field(discriminator="type")]]):
    pass


class EventStream(Feed):
    """A plain WSGI server gives only the opening events, so there a client polls."""

    def __init__(self, token: Token) -> None:
        self._token, self._news = token, games.News(token.player)
        self._language = translation.get_language()
        self._opened = False
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        super().__init__(self._opening(), content_type="text/event-stream", headers=headers)

    async def keep(self, receive: Receive, send: Send) -> None:
        """Until the client leaves, its token ends or the server stops."""
        ended = False

        async def end() -> None:
            nonlocal ended
            if not ended:
                ended = True
                await send_body(send, b"", last=True)

        async def write(listener: Listener) -> None:
            try:
                await self._write(listener, send)
            except Exception:
                _log.exception("An event stream failed")
            await end()

        if stream.has_room(self._token.player_id):
            await stream.relay(Grant(self._token.player_id), write, receive, None)
        else:  # Others have come since the view counted.
            await send_body(send, _encode([ClosedEvent(code="too_many_streams")]))
        await end()

    def _opening(self) -> Iterator[bytes]:
        yield _encode([*self._look(), *self._news.presences])

    async def _write(self, listener: Listener, send: Send) -> None:
        await listener.changed.wait()
        look_at = asked_at = 0.0
        asked: list[games.PresenceEvent] = []
        while True:
            events: list[_Told] = []
            if listener.changed.is_set() or time.monotonic() >= look_at:
                listener.changed.clear()
                # It also looks at each heartbeat, as nothing announces a lapse.
                events, pause = await self._try_to_look()
                look_at = time.monotonic() + pause
            if events and isinstance(events[-1], ClosedEvent):
                return await send_body(send, _encode(events))
            wanted = self._news.presences
            if wanted != asked or time.monotonic() >= asked_at + _PRESENCE_SECONDS:
                events += wanted
                asked, asked_at = wanted, time.monotonic()
            await send_body(send, _encode(events) or _HEARTBEAT)
            wake_at = min(look_at, asked_at + _PRESENCE_SECONDS) if wanted else look_at
            with suppress(TimeoutError):
                async with asyncio.timeout(wake_at - time.monotonic()):
                    await listener.changed.wait()

    async def _try_to_look(self) -> tuple[list[_Told], float]:
        """The events, and the seconds until the next look."""
        try:
            # A restore empties the tables for a while, which is not the end of a token or a game.
            events = await in_thread(_lookers, lambda: None if is_restoring() else self._look())
        except Error as error:
            _log.warning("Events wait for the database: %s", error)
            events = None
        return ([], _RETRY_SECONDS) if events is None else (events, stream.HEARTBEAT_SECONDS)

    def _look(self) -> list[_Told]:
        if not tokens.still_holds(self._token):
            return [ClosedEvent(code="invalid_token")]
        with translation.override(self._language):
            events: list[_Told] = [*self._news.look()]
        if not self._opened:
            self._opened = True
            events.append(ReadyEvent())
        return events


def _encode(events: Iterable[_Told]) -> bytes:
    lines = (f"event: {one.type}\ndata: {one.model_dump_json()}\n\n" for one in events)
    return "".join(lines).encode()


@router.get(
    "/events",
    response=Event,
    summary="Follow events",
    openapi_extra=streamed_as("text/event-stream"),
)
def events(request: HttpRequest) -> EventStream:
    """Server-sent events: each `data:` line is one of these, as JSON.

    A new stream first tells of every waiting invitation, running game and turn, and then sends
    `ready`. So connect again whenever it ends, or is silent for 45 seconds, and nothing is missed.
    """
    token = token_of(request)
    if not stream.has_room(token.player_id):
        raise TooFast(_("This account has too many streams open."), "too_many_streams")
    request.META.pop("HTTP_ACCEPT_ENCODING", None)  # A compressor would hold events back.
    return EventStream(token)
