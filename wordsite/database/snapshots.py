from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from wordsite.backups.lock import between_restores


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it stood at one moment, without holding up anyone who writes."""
    # Not `atomic`, which on SQLite would take the write lock.
    isolated = connection.vendor == "postgresql"
    with between_restores(), connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if isolated else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
