"""The faults, each of which kills only what the benchmark has started."""

import time
from contextlib import suppress
from itertools import cycle, islice

import psutil
from django.db import connection, transaction

from benchmarks.large_site.ledger import PATIENCE_SECONDS
from benchmarks.large_site.servers import Servers
from tests.processes.site import Site, are_gone, wait_for

_VICTIMS = "web postgres notices web redis slow web beat postgres sweeps"
# SQLite has no server to kill, and nor has its broker.
_SQLITE_VICTIMS = "web everything notices web lock slow web beat lock sweeps"
HARMFUL_TO_SEASONS = ("postgres", "everything", "sweeps")
_DOWN_SECONDS = 1
_STARTED_SECONDS = 1  # A younger process is still loading, and would lose nothing.


def victims(number: int, *, sqlite: bool) -> list[str]:
    return list(islice(cycle((_SQLITE_VICTIMS if sqlite else _VICTIMS).split()), number))


def strike(servers: Servers, site: Site, victim: str) -> None:
    """`wordsite serve` starts its own processes again."""
    if victim == "postgres":
        servers.postgres.crash()
        time.sleep(_DOWN_SECONDS)
        servers.postgres.start()
        connection.close()
    elif victim == "redis":
        servers.redis.kill()
        time.sleep(_DOWN_SECONDS)
        servers.redis.start()
    elif victim == "everything":
        kill_everything(site)
        servers.serve(site)
    elif victim == "lock":
        with transaction.atomic():
            time.sleep(_DOWN_SECONDS)
    else:
        wait_for(lambda: _kill_oldest(site, victim), f"the {victim} process", PATIENCE_SECONDS)


def kill_everything(site: Site) -> None:
    """With no connection left, the next to open an SQLite file has to recover its log."""
    assert site.process
    connection.close()
    supervisor = psutil.Process(site.process.pid)
    supervisor.suspend()  # or it would replace them
    processes = [*supervisor.children(), supervisor]
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    site.process.wait()
    wait_for(lambda: are_gone(processes), "the site to end")


def _kill_oldest(site: Site, role: str) -> bool:
    """Of two web processes, the older holds the clients' connections."""
    with suppress(psutil.NoSuchProcess):  # A worker that has grown makes way for a fresh one.
        for process in sorted(site.processes(role), key=psutil.Process.create_time):
            if time.time() - process.create_time() > _STARTED_SECONDS:
                process.kill()
                return True
    return False
