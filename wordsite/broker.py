"""The embedded broker: kombu's SQLAlchemy transport, fitted to an SQLite file."""

from contextlib import suppress
from queue import Empty
from typing import Any

from kombu.transport import sqlalchemy
from sqlalchemy import Engine, text
from sqlalchemy.exc import IntegrityError

_ANY_WAITING = text(
    "SELECT 1 FROM kombu_message JOIN kombu_queue ON kombu_queue.id = queue_id"
    " WHERE name = :queue AND visible LIMIT 1"
)


class _Channel(sqlalchemy.Channel):  # type: ignore[misc]
    def _engine_from_config(self) -> Engine:
        engine: Engine = super()._engine_from_config()
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        return engine

    def _get_or_create(self, queue: str) -> Any:
        with suppress(IntegrityError):
            return super()._get_or_create(queue)
        self.session.rollback()  # Another process made the queue first.
        return super()._get_or_create(queue)

    def _get(self, queue: str) -> Any:
        # An idle worker looks without taking the write lock.
        waiting = self.session.execute(_ANY_WAITING, {"queue": queue}).first()
        self.session.commit()
        if not waiting:
            raise Empty
        message = super()._get(queue)
        # kombu only hides what it has delivered, so the file would grow for ever.
        self.session.execute(text("DELETE FROM kombu_message WHERE NOT visible"))
        self.session.commit()
        return message


class Transport(sqlalchemy.Transport):  # type: ignore[misc]
    Channel = _Channel
    # As a transport option this would be handed to SQLAlchemy, which refuses it.
    polling_interval = 0.1

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        # A worker sees that it should stop only between these calls, for which it allows 2 s each.
        super().drain_events(connection, timeout and min(timeout, 0.2))
