"""Counts requests in prometheus-client's files, one for each of this machine's web processes."""

import fcntl
import logging
import os
import shutil
import threading
from collections.abc import Iterable
from functools import cache
from itertools import count
from pathlib import Path
from typing import cast

import psutil
from django.conf import settings
from prometheus_client import Histogram, Metric, values
from prometheus_client.multiprocess import MultiProcessCollector

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_FILE_SIZE = 2 * 2**20  # room for about 900 pairs of a route and a status
_log = logging.getLogger(__name__)
_opening = threading.Lock()


def count_request(route: str, status: int, seconds: float) -> None:
    with _opening:
        histogram = _histogram()
    if histogram:
        histogram.labels(route, f"{status // 100}xx").observe(seconds)


def counted() -> Iterable[Metric]:
    """The sums over all of them."""
    files = map(str, _folder().glob("histogram_*.db"))
    return cast(Iterable[Metric], MultiProcessCollector.merge(files))  # type: ignore[no-untyped-call]


def _folder() -> Path:
    """One for all the web processes of one `serve`."""
    return Path(settings.CACHE_DIR, "metrics", str(os.getppid()))


@cache
def _histogram() -> Histogram | None:
    folder = _folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _remove_ended(folder.parent)
        slot = _take_slot(folder)
    except OSError as error:
        _log.warning("This process counts no requests: %s", error)
        return None
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
    values.ValueClass = values.MultiProcessValue(lambda: slot)  # type: ignore[no-untyped-call]
    return Histogram(
        "wordsite_request_duration_seconds",
        "Time to answer a request",
        ["route", "status"],
        buckets=_BUCKETS,
        registry=None,
    )


def _remove_ended(folders: Path) -> None:
    for folder in folders.iterdir():
        if folder.name.isdecimal() and not psutil.pid_exists(int(folder.name)):
            shutil.rmtree(folder, ignore_errors=True)


def _take_slot(folder: Path) -> int:
    """The first file that no living process has. So a restart counts on, and adds no file."""
    for slot in count():
        descriptor = os.open(folder / f"histogram_{slot}.db", os.O_RDWR | os.O_CREAT, 0o600)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)  # held until this process ends
        except BlockingIOError:
            os.close(descriptor)
            continue
        # On a full disk, a write to a hole in a mapped file would kill the process.
        with open(descriptor, "ab", closefd=False) as file:
            file.write(bytes(max(0, _FILE_SIZE - file.tell())))
        break
    return slot
