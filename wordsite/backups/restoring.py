"""Replaces the database's contents with a backup's, in one transaction."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import AutoField, Model

from players.models import Player
from wordsite.backups import archive, checking, lock, schema
from wordsite.database.troubles import describe


def restore(path: Path, *, replace: bool) -> None:
    migrations = archive.migrations_of(path)
    if migrations - schema.known_migrations():
        raise CommandError(f"{path} was made by a later release. Upgrade, then restore it.")
    applied = schema.applied_migrations()
    if not replace and ("players", "0001_initial") in applied and Player.objects.people().exists():
        raise CommandError("This site has accounts. Add --replace to overwrite all of its data.")
    checking.check(path, migrations)
    if applied - migrations:
        # The tables here are newer than the backup's, and migrations only run forwards.
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
            restore(_upgraded(path, Path(folder)), replace=replace)
        return
    with lock.restoring():
        _migrate(migrations - applied)
        try:
            _load(path, migrations)
        except (DataError, IntegrityError, OverflowError) as error:
            raise CommandError(f"{path} is damaged: {describe(error)}") from error
        call_command("migrate", interactive=False, verbosity=0)


def _migrate(missing: Collection[archive.Migration]) -> None:
    if missing:
        executor = MigrationExecutor(connection)
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in everything if (step[0].app_label, step[0].name) in missing]
        executor.migrate(sorted(missing), plan)


def _upgraded(path: Path, folder: Path) -> Path:
    """A backup of a scratch site into which `path` was restored, and so migrated."""
    upgraded = folder / "upgraded"
    scratch = os.environ | {"WORDSITE_DATA": str(folder), "DATABASE_URL": "", "REDIS_URL": ""}
    for command in (["restore", str(path)], ["backup", str(upgraded)]):
        program = [sys.executable, "-Pc", "from wordsite.cli import main; main()", *command]
        done = subprocess.run(program, env=scratch, capture_output=True, text=True)
        if done.returncode:
            raise CommandError(
                done.stderr.strip().removeprefix("CommandError: ").removeprefix("wordsite: ")
            )
    return upgraded


@transaction.atomic
def _load(path: Path, migrations: Collection[archive.Migration]) -> None:
    models = schema.models_at(migrations)
    tables = [model._meta.db_table for model in models.values()]
    with connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
    for batch in archive.batches(path):
        _insert(models[batch.model], batch)
    if connection.vendor == "postgresql":
        for model in models.values():
            _advance_sequence(model)


def _insert(model: type[Model], batch: archive.Table) -> None:
    """Plain SQL, because the ORM would give `auto_now` fields new values."""
    fields = checking.fields_of(model, batch)
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        database = cursor.db
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})",
            [
                [
                    field.get_db_prep_save(value, database)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in checking.values_of(model, batch)
            ],
        )


def _advance_sequence(model: type[Model]) -> None:
    """Never backwards, as on SQLite: that would outlast a rollback, and give numbers out twice."""
    if isinstance(key := model._meta.pk, AutoField):
        table = connection.ops.quote_name(model._meta.db_table)
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT setval(name, last) FROM (SELECT max({key.column}) FROM {table}) a(last),"
                " pg_get_serial_sequence(%s, %s) name"
                " WHERE last > coalesce(pg_sequence_last_value(name::regclass), 0)",
                [table, key.column],
            )
