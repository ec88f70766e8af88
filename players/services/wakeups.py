"""Tells every web process which topics a commit has changed.

PostgreSQL carries that by NOTIFY. With SQLite all processes share a machine, and each one that
listens keeps a named pipe in the cache folder. It is only a shortcut: a wake-up may be lost, and
the web processes also poll.
"""

import errno
import logging
import os
import secrets
import select
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from django.conf import settings
from django.db import Error, connection

EVERYTHING = "*"  # stands for more topics than fit in a message
_CHANNEL = "wordsite_changes"
_log = logging.getLogger(__name__)


class Ear(Protocol):
    def fileno(self) -> int:
        """What becomes readable at a wake-up."""

    def heard(self) -> set[str]:
        """The topics named since the last call. It does not wait."""

    def close(self) -> None: ...


def ring(topics: Collection[str]) -> None:
    """Call it after the commit: a NOTIFY inside one makes PostgreSQL commit one at a time."""
    message = " ".join(topics)
    if len(message.encode()) >= select.PIPE_BUF:  # A longer write could mix with another.
        message = EVERYTHING
    try:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_notify(%s, %s)", [_CHANNEL, message])
        else:
            for pipe in _folder().glob("*.pipe"):
                _write(pipe, f"{message} ".encode())
    except (Error, OSError) as error:
        _log.warning("Open pages were not woken, and wait for the poll: %s", error)


def listen() -> Ear:
    """An ear for this thread, which lasts as long as its connection to the database."""
    return _Channel() if connection.vendor == "postgresql" else _Pipe()


class _Channel:
    def __init__(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {_CHANNEL}")
        self._connection = connection.connection

    def fileno(self) -> int:
        return int(self._connection.fileno())

    def heard(self) -> set[str]:
        notes = self._connection.notifies(timeout=0)
        return {topic for note in notes for topic in note.payload.split()}

    def close(self) -> None:
        self._connection.close()


class _Pipe:
    def __init__(self) -> None:
        _folder().mkdir(parents=True, exist_ok=True)
        unopened = _folder() / secrets.token_hex(8)
        os.mkfifo(unopened, 0o600)
        # Also for writing, or the pipe would read as ended whenever nobody else has it open.
        self._descriptor = os.open(unopened, os.O_RDWR | os.O_NONBLOCK)
        self._path = unopened.rename(unopened.with_suffix(".pipe"))

    def fileno(self) -> int:
        return self._descriptor

    def heard(self) -> set[str]:
        try:
            return set(os.read(self._descriptor, 2**16).decode(errors="replace").split())
        except BlockingIOError:
            return set()

    def close(self) -> None:
        os.close(self._descriptor)
        with suppress(OSError):
            self._path.unlink()


def _write(pipe: Path, message: bytes) -> None:
    try:
        with os.fdopen(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb", buffering=0) as file:
            file.write(message)  # which does nothing if the pipe is full
    except OSError as error:
        if error.errno == errno.ENXIO:  # Its process was killed.
            pipe.unlink(missing_ok=True)
        elif error.errno not in {errno.ENOENT, errno.EPIPE}:  # It has just stopped listening.
            raise


def _folder() -> Path:
    return Path(settings.CACHE_DIR) / "wakeups"
