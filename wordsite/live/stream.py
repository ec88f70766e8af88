"""Server-sent events and pings, as bare ASGI: a Django view would hold a thread for each page."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial

from a2wsgi.asgi_typing import HTTPScope, Receive, Send

from wordsite.live.attendance import Attendance
from wordsite.live.tokens import Grant, grant_in
from wordsite.live.watcher import Listener, Watcher

HEARTBEAT_SECONDS = 20  # static/js/wordsite/live.js gives up on a stream after two are missed
_PER_PLAYER = 10
_FOR_GUESTS = 2000  # all together, since a hall full of them shares one address
_NO_GRANT = b"This needs a GET with a fresh token from a page."
_LAPSED = b"event: lapsed\ndata:\n\n"
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # or nginx holds events back
]

_watcher = Watcher()
_attendance = Attendance()
_lifetimes: set[asyncio.Timeout] = set()


async def stream(scope: HTTPScope, receive: Receive, send: Send) -> None:
    """Send the counters of the granted topics at once, whenever one moves, and as a heartbeat."""
    if not (grant := _grant_of(scope)):
        await _reply(send, 403, _NO_GRANT)
    elif not has_room(grant.player_id):
        await _reply(send, 429, b"Too many streams are open.")
    else:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        await relay(grant, partial(_write_events, send=send), receive, grant.seconds_left)
        # Timers may fire a moment early.
        farewell = _LAPSED if grant.seconds_left < 1 else b""
        await send({"type": "http.response.body", "body": farewell, "more_body": False})


def has_room(player_id: int | None) -> bool:
    """Whether this process takes one more stream from them."""
    return _watcher.streams[player_id] < (_PER_PLAYER if player_id else _FOR_GUESTS)


async def relay(
    grant: Grant,
    write: Callable[[Listener], Coroutine[None, None, None]],
    receive: Receive,
    seconds: float | None,
) -> None:
    """Run `write` until the client leaves, the `seconds` have passed or the server stops."""
    with _watcher.listen(grant) as listener:
        writing = asyncio.create_task(write(listener))
        try:
            await _until_closed(receive, seconds)
        finally:
            writing.cancel()


async def here(scope: HTTPScope, send: Send) -> None:
    """A page's ping, which says that its player is still there."""
    if grant := _grant_of(scope):
        _attendance.hear(grant.presences)
        await _reply(send, 204, b"")
    else:
        await _reply(send, 403, _NO_GRANT)


def end_streams() -> None:
    """End every stream now, so that a server that is stopping need not wait for them."""
    for lifetime in _lifetimes:
        if not lifetime.expired():
            lifetime.reschedule(0)


async def _write_events(listener: Listener, send: Send) -> None:
    await listener.changed.wait()
    while not listener.grant.is_outdated(listener.counters):
        listener.changed.clear()
        counters = " ".join(str(listener.counters[topic]) for topic in listener.grant.topics)
        event, listener.drawn = listener.drawn + f"data: {counters}\n\n".encode(), b""
        await send({"type": "http.response.body", "body": event, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await listener.changed.wait()
    await send({"type": "http.response.body", "body": _LAPSED, "more_body": True})


async def _until_closed(receive: Receive, seconds: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds) as lifetime:
            _lifetimes.add(lifetime)
            try:
                while (await receive())["type"] != "http.disconnect":
                    pass
            finally:
                _lifetimes.remove(lifetime)


def _grant_of(scope: HTTPScope) -> Grant | None:
    query = scope["query_string"].decode("ascii", "replace")
    return grant_in(query) if scope["method"] == "GET" else None


async def _reply(send: Send, status: int, reason: bytes) -> None:
    headers = [(b"content-type", b"text/plain"), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason, "more_body": False})
