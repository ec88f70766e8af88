"""Copies the database, as it stood at one moment, without holding up the site."""

from pathlib import Path

from django.core.management import CommandError
from django.db.models import Model

from wordsite.backups import archive, schema
from wordsite.snapshots import snapshot


def save(path: Path) -> int:
    """Write the backup, and give its number of rows."""
    with snapshot():
        migrations = schema.applied_migrations()
        if not migrations:
            raise CommandError("The database is empty. Are WORDSITE_DATA and DATABASE_URL right?")
        if migrations - schema.known_migrations():
            raise CommandError("A later release has used this database. Back it up with that one.")
        tables = (_table(label, model) for label, model in schema.models_at(migrations).items())
        return archive.write(path, migrations, tables)


def _table(label: str, model: type[Model]) -> archive.Table:
    columns = [field.attname for field in model._meta.local_concrete_fields]
    return archive.Table(label, columns, model._base_manager.values_list(*columns).iterator())
