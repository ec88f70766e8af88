"""The processes that `wordsite serve` starts: the web server, a worker for each queue, and beat."""

import gc
import os
import resource
import signal
import socket
import sys
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from typing import cast

import django
from celery import platforms
from django.conf import settings
from setproctitle import setproctitle

from wordsite.celery import QUEUES, app
from wordsite.processes import reconnecting, workers

ROLES = ("web", *QUEUES, "beat")
STOP_SECONDS = 8
_FOR_WORKERS = (
    "app.amqp", "app.trace", "apps.worker", "backends.base", "concurrency.solo", "events.state",
    "worker.components", "worker.consumer", "worker.strategy",
)  # fmt: skip


def preload(roles: Collection[str]) -> None:
    """Import what several roles need, so that processes forked afterwards share its memory."""
    app.loader.import_default_modules()
    app.connection_for_write().get_transport_cls()
    if set(roles) - {"web"}:
        for module in _FOR_WORKERS:
            import_module(f"celery.{module}")
    gc.freeze()  # A collection writes to every object that it looks at, which ends the sharing.


def run(role: str, listener: socket.socket | None, url: str, parent: int) -> None:
    """Be that process of the site at `url`, until stopped or until the parent has gone."""
    os.setsid()  # Ctrl-C reaches only the parent, which passes it on once.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    cast(TextIOWrapper, sys.stdout).reconfigure(line_buffering=True)  # Mail may be printed there.
    os.environ |= {"_WORDSITE_ROLE": role, "SPT_NOENV": "1"}
    setproctitle(f"wordsite {role}")
    threading.Thread(target=_stop_with, args=[parent], daemon=True).start()
    django.setup()
    settings.SITE_URL = settings.PUBLIC_URL or url
    if listener and role == "web":
        _run_web(listener)
        return
    if listener:
        listener.close()
    _run_celery(role)


def _run_web(listener: socket.socket) -> None:
    import uvicorn

    from wordsite.live.server import Server

    # Each open page holds a socket, and the usual soft limit is 1,024.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))
    config = uvicorn.Config(
        "wordsite.asgi:application",
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,  # Django reads them, knowing WORDSITE_PROXIES.
        server_header=False,
        # Longer than proxies keep an idle connection, or they send on one that is just closing.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=3,
    )
    Server(config).run([listener])


def _run_celery(role: str) -> None:
    platforms._setproctitle = None  # or Celery would rename the process
    app.amqp.Connection = reconnecting.EagerConnection
    if role == "beat":
        app.Beat(quiet=True).run()
    else:
        workers.work(app, role)


def _stop_with(parent: int) -> None:
    """A parent that is killed cannot pass that on, but its children are given another."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    os._exit(1)
