"""Receives a request's body before Django is called, so that a slow sender holds no thread."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent
from django.conf import settings

from wordsite.http.body_sizes import most_bytes

_SECONDS = 120


@asynccontextmanager
async def received(scope: HTTPScope, receive: Receive) -> AsyncIterator[Receive | None]:
    """A `receive` that has the whole body ready, or None if the sender gave up."""
    length = int(dict(scope["headers"]).get(b"content-length", 0))
    # Django refuses an oversized body by its length alone, and reads none that has no length.
    if not 0 < length <= most_bytes(scope["path"]):
        yield receive
        return
    in_memory = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    with SpooledTemporaryFile(in_memory) as body:

        async def next_part() -> ReceiveEvent:
            part = body.read(in_memory)
            return {"type": "http.request", "body": part, "more_body": len(part) == in_memory}

        yield next_part if await _fill(body, receive) else None


async def _fill(body: IO[bytes], receive: Receive) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS):
            while (event := await receive())["type"] == "http.request":
                body.write(event.get("body", b""))
                if not event.get("more_body"):
                    body.seek(0)
                    return True
    return False
