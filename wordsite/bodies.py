"""Receives a request's body before Django is called, so that a slow sender holds no thread."""

import asyncio
from contextlib import suppress

from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent
from django.conf import settings

_SECONDS = 120


async def received(scope: HTTPScope, receive: Receive) -> Receive | None:
    """A `receive` that has the whole body ready, or None if the sender gave up."""
    length = int(dict(scope["headers"]).get(b"content-length", 0))
    # Django refuses an oversized body by its length alone, and reads none that has no length.
    if not 0 < length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return receive
    body = bytearray()

    async def whole() -> ReceiveEvent:
        return {"type": "http.request", "body": bytes(body), "more_body": False}

    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS):
            while (event := await receive())["type"] == "http.request":
                body += event.get("body", b"")
                if not event.get("more_body"):
                    return whole
    return None
