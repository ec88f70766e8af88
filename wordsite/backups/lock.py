"""The lock by which a restore tells every process, on every machine, to stand back.

The kernel or PostgreSQL holds it, so it goes with a restore that is killed.
"""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection

_KEY = "hashtext('wordsite restore')"
_TRUSTED_SECONDS = 0.25
_looked_at = -_TRUSTED_SECONDS


@contextmanager
def restoring() -> Iterator[None]:
    with _advisory_lock("") if connection.vendor == "postgresql" else _file_lock():
        time.sleep(2 * _TRUSTED_SECONDS)  # Every process notices, and requests under way end.
        yield


@contextmanager
def between_restores() -> Iterator[None]:
    """For a long read. PostgreSQL's TRUNCATE would show even an earlier snapshot empty tables."""
    if connection.vendor == "postgresql":
        with _advisory_lock("_shared"):
            yield
    else:
        yield


def is_restoring() -> bool:
    """Cheap enough to ask before every request: a "no" is trusted for a moment."""
    global _looked_at
    now = time.monotonic()
    if now - _looked_at >= _TRUSTED_SECONDS:
        if _advisory_lock_is_held() if connection.vendor == "postgresql" else _file_is_locked():
            return True
        _looked_at = now
    return False


@contextmanager
def _advisory_lock(kind: str) -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_advisory_lock{kind}({_KEY})")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_advisory_unlock{kind}({_KEY})")


def _advisory_lock_is_held() -> bool:
    with connection.cursor() as cursor, connection.wrap_database_errors:
        # The driver's own cursor, or a page's count of queries would depend on the clock.
        cursor.cursor.execute(f"SELECT pg_try_advisory_xact_lock_shared({_KEY})")
        return not cursor.fetchone()[0]


def _path() -> Path:
    return Path(f"{connection.settings_dict['NAME']}-restore")


@contextmanager
def _file_lock() -> Iterator[None]:
    with _path().open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _file_is_locked() -> bool:
    try:
        with _path().open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:  # There is no file before the first restore.
        return isinstance(error, BlockingIOError)
    return False
