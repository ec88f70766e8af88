"""Takes a long reply's body over from Django, whose thread is then free for the next request."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from a2wsgi.asgi_typing import Receive, Send, SendEvent
from django.db import close_old_connections

from core.http.long_replies import Cut, Download, Feed, LongReply
from wordsite.backups.lock import is_restoring

_KEY = "wordsite.long_reply"
_STALLED_SECONDS = 120
_T = TypeVar("_T")
_Wsgi = Callable[[dict[str, Any], Any], Iterable[bytes]]

# However many download at once, they take no more of the processor than one request.
_downloads = ThreadPoolExecutor(1, "downloads")


def handing_over(django: _Wsgi) -> _Wsgi:
    """The WSGI application that gives only the head of a long reply, and leaves it in the scope."""

    def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        reply = django(environ, start_response)
        if not isinstance(reply, LongReply):
            return reply
        if environ["REQUEST_METHOD"] != "HEAD":
            environ["asgi.scope"][_KEY] = reply
        close_old_connections()
        return []

    return application


async def answer(
    django: Callable[[Send], Awaitable[None]], scope: dict[str, Any], receive: Receive, send: Send
) -> None:
    """Have Django answer, and then send the body of a long reply, if it made one."""

    async def forward(event: SendEvent) -> None:
        if _KEY not in scope or event["type"] == "http.response.start":
            await send(event)

    await django(forward)
    reply = scope.pop(_KEY, None)
    if isinstance(reply, Feed):
        await reply.keep(receive, send)
    elif reply is not None:
        await _send_download(reply, receive, send)


async def _send_download(reply: Download, receive: Receive, send: Send) -> None:
    """The next piece is made only when the client has taken the last."""
    pieces: Iterator[bytes] = iter(reply)
    leaving = asyncio.create_task(_until_gone(receive))
    try:
        with suppress(Cut, TimeoutError):
            while not leaving.done():
                piece = await in_thread(_downloads, lambda: _next_piece(pieces))
                async with asyncio.timeout(_STALLED_SECONDS):
                    await send_body(send, piece or b"", last=piece is None)
                if piece is None:
                    return
    finally:
        leaving.cancel()


def _next_piece(pieces: Iterator[bytes]) -> bytes | None:
    piece = next(pieces, None)
    if is_restoring():  # Its emptied tables would look like the end of the data.
        raise Cut
    return piece


async def in_thread(threads: ThreadPoolExecutor, work: Callable[[], _T]) -> _T:
    """Do work on the database, with the connection looked after as it is for a request."""

    def tidily() -> _T:
        try:
            return work()
        finally:
            close_old_connections()

    return await asyncio.wrap_future(threads.submit(tidily))


async def send_body(send: Send, body: bytes, *, last: bool = False) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": not last})


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
