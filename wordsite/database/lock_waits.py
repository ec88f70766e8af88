"""How long a connection waits for a lock. A page gives up, where PostgreSQL would wait for ever."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import db
from django.db.backends.base.base import BaseDatabaseWrapper

from wordsite import environment

_PAGE_SECONDS = 10


def limit_for_pages(connection: BaseDatabaseWrapper, **signal: object) -> None:
    if environment.text("_WORDSITE_ROLE") == "web":
        _set(connection, _PAGE_SECONDS * 1000)


@contextmanager
def waiting_at_most(*, seconds: float) -> Iterator[None]:
    connection = db.connections["default"]
    with connection.cursor() as cursor:
        sqlite = connection.vendor == "sqlite"
        cursor.execute("PRAGMA busy_timeout" if sqlite else "SHOW lock_timeout")
        [usual] = cursor.fetchone()
    _set(connection, round(seconds * 1000))
    try:
        yield
    finally:
        _set(connection, usual)


def _set(connection: BaseDatabaseWrapper, wait: int | str) -> None:
    setting = "PRAGMA busy_timeout" if connection.vendor == "sqlite" else "SET lock_timeout"
    with connection.cursor() as cursor:
        cursor.execute(f"{setting} = '{wait}'")
