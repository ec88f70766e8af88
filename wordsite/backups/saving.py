"""Copies the database, as it stood at one moment, without holding up the site."""

from collections.abc import Generator
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, cast

from django.core.cache import cache
from django.core.management import CommandError
from django.db import Error
from django.db.models import Model
from django.utils import timezone

from wordsite.backups import archive, schema
from wordsite.database.lock_waits import waiting_at_most
from wordsite.database.snapshots import snapshot

# In the cache, which no backup holds: two backups of the same data stay the same file.
_LAST = "last-backup"


def save(path: Path) -> int:
    """Write the backup, and give its number of rows."""
    began = timezone.now()
    rows = _write(path)
    # A database that cannot be written to is when a backup matters most.
    with suppress(Error), waiting_at_most(seconds=2):
        cache.set(_LAST, began, None)
    return rows


def last_saved() -> datetime | None:
    """The moment of the newest whole backup, whichever command or machine made it."""
    return cast(datetime | None, cache.get(_LAST))


def _write(path: Path) -> int:
    with snapshot(), ExitStack() as cursors:
        migrations = schema.applied_migrations()
        if not migrations:
            raise CommandError("The database is empty. Are WORDSITE_DATA and DATABASE_URL right?")
        if migrations - schema.known_migrations():
            raise CommandError("A later release has used this database. Back it up with that one.")
        tables = (_table(*each, cursors) for each in schema.models_at(migrations).items())
        try:
            return archive.write(path, migrations, tables)
        except OSError as error:
            raise CommandError(f"{path} cannot be written: {error.strerror}") from error


def _table(label: str, model: type[Model], cursors: ExitStack) -> archive.Table:
    columns = [field.attname for field in model._meta.local_concrete_fields]
    rows = model._base_manager.values_list(*columns).iterator()
    # A table that a failure leaves half read must be closed before its connection is.
    cursors.callback(cast(Generator[Any, None, None], rows).close)
    return archive.Table(label, columns, rows)
