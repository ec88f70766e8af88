"""Server-sent events, as bare ASGI: a Django view would hold a thread for each open page."""

import asyncio
from contextlib import suppress

from a2wsgi.asgi_typing import HTTPScope, Receive, Send

from wordsite.live import tokens
from wordsite.live.watcher import Listener, Watcher

_HEARTBEAT_SECONDS = 20  # static/js/live.js gives up on a stream after two are missed
_STREAMS_PER_PLAYER = 10
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # or nginx holds events back
]

_watcher = Watcher()
_lifetimes: set[asyncio.Timeout] = set()


async def stream(scope: HTTPScope, receive: Receive, send: Send) -> None:
    """Send the player's change counter at once, whenever it moves, and as a heartbeat."""
    player_id = tokens.player_id_in(scope["query_string"])
    if scope["method"] != "GET" or player_id is None:
        await _refuse(send, 403, b"This stream needs a GET with a fresh token from /live/.")
    elif _watcher.listeners_of(player_id) >= _STREAMS_PER_PLAYER:
        await _refuse(send, 429, b"This player has too many streams open.")
    else:
        with _watcher.listen(player_id) as listener:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            writing = asyncio.create_task(_write_events(listener, send))
            try:
                await _until_closed(receive)
            finally:
                writing.cancel()
        await send({"type": "http.response.body", "body": b"", "more_body": False})


def end_streams() -> None:
    """End every stream now, so that a server that is stopping need not wait for them."""
    for lifetime in _lifetimes:
        if not lifetime.expired():
            lifetime.reschedule(0)


async def _write_events(listener: Listener, send: Send) -> None:
    await listener.changed.wait()
    while True:
        listener.changed.clear()
        event = f"data: {listener.counter}\n\n".encode()
        await send({"type": "http.response.body", "body": event, "more_body": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(_HEARTBEAT_SECONDS):
                await listener.changed.wait()


async def _until_closed(receive: Receive) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(tokens.LIFETIME.total_seconds()) as lifetime:
            _lifetimes.add(lifetime)
            try:
                while (await receive())["type"] != "http.disconnect":
                    pass
            finally:
                _lifetimes.remove(lifetime)


async def _refuse(send: Send, status: int, reason: bytes) -> None:
    headers = [(b"content-type", b"text/plain")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason, "more_body": False})
