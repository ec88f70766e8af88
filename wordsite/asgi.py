"""What uvicorn runs. Django is served as WSGI from a pool of threads, which is the faster way."""

import asyncio
import gc
import logging
import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, Scope, Send
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordsite.settings")

_log = logging.getLogger(__name__)
_django = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=8)

from django.db import Error, close_old_connections  # noqa: E402
from django.urls import reverse  # noqa: E402
from django.utils import timezone  # noqa: E402

from players import outages  # noqa: E402
from wordsite.bodies import received  # noqa: E402
from wordsite.live.stream import stream  # noqa: E402
from wordsite.live.tokens import STREAM_PATH  # noqa: E402


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _live(receive, send)
    elif scope["type"] == "http":
        if scope["path"] == STREAM_PATH:
            await stream(scope, receive, send)
        elif body := await received(scope, receive):
            await _django(scope, body, send)


async def _live(receive: Receive, send: Send) -> None:
    await receive()
    await asyncio.to_thread(_beat)
    reverse("home")  # Imports every view, which the first request would have to wait for.
    gc.freeze()  # A full collection stops all threads; now it skips what is loaded for good.
    beating = asyncio.create_task(_keep_beating())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    beating.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_beating() -> None:
    while True:
        await asyncio.sleep(outages.HEARTBEAT_EVERY.total_seconds())
        await asyncio.to_thread(_beat)


def _beat() -> None:
    try:
        outages.note_site_is_up(timezone.now())
    except Error as error:
        _log.warning("The heartbeat was not written: %s", error)
    finally:
        close_old_connections()
