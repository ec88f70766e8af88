"""One of the processes that `wordsite serve` starts: `python -m wordsite.roles ROLE [SOCKET]`."""

import os
import resource
import signal
import socket
import sys
import threading
import time
import warnings
from contextlib import suppress

_QUEUES = ("sweeps", "notices", "slow")
ROLES = ("web", *_QUEUES, "beat")
STOP_SECONDS = 8


def _run_web(descriptor: int) -> None:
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
    Server(config).run([socket.socket(fileno=descriptor)])


def _run_celery(role: str) -> None:
    from wordsite.celery import app

    if role == "beat":
        app.start(["--quiet", "beat"])
    else:
        # Celery's warning about root is for brokers that carry pickles; ours carries JSON.
        warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.start(["--quiet", "worker", "--pool=solo", f"--queues={role}", *alone])


def _stop_with_parent() -> None:
    """The parent holds our standard input open, so it closes even if the parent is killed."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    if sys.argv[1] == "web":
        _run_web(int(sys.argv[2]))
    else:
        _run_celery(sys.argv[1])
