"""The embedded broker: a kombu transport that keeps its queues in an SQLite file.

kombu's own way to SQLite goes through SQLAlchemy, which would add a fifth to the site's memory.
"""

import sqlite3
from contextlib import closing
from functools import cached_property
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils.json import dumps, loads

_SCHEMA = """
    PRAGMA journal_mode=WAL;
    CREATE TABLE IF NOT EXISTS message (id INTEGER PRIMARY KEY AUTOINCREMENT, queue, body);
    CREATE INDEX IF NOT EXISTS message_queue ON message (queue);
"""


def create() -> None:
    """Make the file, before several processes would race to."""
    with closing(_connect()):
        pass


def _connect() -> sqlite3.Connection:
    # kombu lends a channel to one thread at a time.
    path = settings.DATA_DIR / "broker.sqlite3"
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    database.execute("PRAGMA synchronous=NORMAL")  # The sweeps find what a power cut loses.
    database.executescript(_SCHEMA)
    return database


class _Channel(virtual.Channel):  # type: ignore[misc]
    @cached_property
    def _database(self) -> sqlite3.Connection:
        return _connect()

    def _put(self, queue: str, message: dict[str, Any], **options: Any) -> None:
        self._database.execute("INSERT INTO message VALUES (NULL, ?, ?)", [queue, dumps(message)])

    def _get(self, queue: str) -> Any:
        """An idle worker looks without taking the write lock. Whoever deletes a message has it."""
        oldest = "SELECT id, body FROM message WHERE queue = ? ORDER BY id LIMIT 1"
        for pk, body in self._database.execute(oldest, [queue]).fetchall():
            if self._database.execute("DELETE FROM message WHERE id = ?", [pk]).rowcount:
                return loads(body)
        raise Empty

    def _size(self, queue: str) -> int:
        count = self._database.execute("SELECT count(*) FROM message WHERE queue = ?", [queue])
        return int(count.fetchone()[0])

    def close(self) -> None:
        super().close()  # which puts back what the worker had taken and not begun
        if database := self.__dict__.pop("_database", None):
            database.close()


class Transport(virtual.Transport):  # type: ignore[misc]
    Channel = _Channel
    driver_type = driver_name = "sqlite"
    connection_errors = (sqlite3.OperationalError,)
    polling_interval = 0.1

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        # A worker sees that it should stop only between these calls, for which it allows 2 s each.
        super().drain_events(connection, timeout and min(timeout, 0.2))
