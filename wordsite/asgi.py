"""What uvicorn runs. Django is served as WSGI from a pool of threads, which is the faster way."""

import asyncio
import gc
import logging
import os
from functools import partial
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordsite.settings")

_log = logging.getLogger(__name__)
_site = get_wsgi_application()

from django.db import Error, close_old_connections  # noqa: E402
from django.urls import reverse  # noqa: E402
from django.utils import timezone  # noqa: E402

from players.services import outages  # noqa: E402
from wordsite.api.middleware import URLCONF  # noqa: E402
from wordsite.http.bodies import received  # noqa: E402
from wordsite.http.handover import answer, handing_over  # noqa: E402
from wordsite.http.headers import without_lookalikes  # noqa: E402
from wordsite.live.stream import here, stream  # noqa: E402
from wordsite.live.tokens import HERE_PATH, STREAM_PATH  # noqa: E402

_django = WSGIMiddleware(cast(Any, handing_over(_site)), workers=8)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _live(receive, send)
    elif scope["type"] == "http":
        if scope["path"] == STREAM_PATH:
            await stream(scope, receive, send)
        elif scope["path"] == HERE_PATH:
            await here(scope, send)
        else:
            await _page(scope, receive, send)


async def _page(scope: HTTPScope, receive: Receive, send: Send) -> None:
    async with received(scope, receive) as body:
        if body:
            # A live turn ends now, however long the request then waits for a thread or a lock.
            stamped = cast(Any, without_lookalikes(scope)) | {"wordsite.arrived": timezone.now()}
            await answer(partial(_django, stamped, body), stamped, receive, send)


async def _live(receive: Receive, send: Send) -> None:
    await receive()
    reverse("home")  # Imports every view, which the first request would have to wait for.
    reverse("home", URLCONF)
    gc.freeze()  # A full collection stops all threads; now it skips what is loaded for good.
    await asyncio.to_thread(_beat)  # Last, since it ends an outage, and so starts live clocks.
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
