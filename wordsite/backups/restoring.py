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
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from players.models import Player
from wordsite.backups import archive, schema


def restore(path: Path, *, replace: bool) -> None:
    migrations = archive.migrations_of(path)
    if migrations - schema.known_migrations():
        raise CommandError(f"{path} was made by a later release. Upgrade, then restore it.")
    applied = schema.applied_migrations()
    if not replace and ("players", "0001_initial") in applied and Player.objects.people().exists():
        raise CommandError("This site has accounts. Add --replace to overwrite all of its data.")
    if applied - migrations:
        # The tables here are newer than the backup's, and migrations only run forwards.
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
            restore(_upgraded(path, Path(folder)), replace=replace)
        return
    if missing := migrations - applied:
        executor = MigrationExecutor(connection)
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in everything if (step[0].app_label, step[0].name) in missing]
        executor.migrate(sorted(missing), plan)
    _load(path, migrations)
    call_command("migrate", interactive=False, verbosity=0)


def _upgraded(path: Path, folder: Path) -> Path:
    """A backup of a scratch site into which `path` was restored, and so migrated."""
    upgraded = folder / "upgraded"
    scratch = os.environ | {"WORDSITE_DATA": str(folder), "DATABASE_URL": "", "REDIS_URL": ""}
    for command in (["restore", str(path)], ["backup", str(upgraded)]):
        program = [sys.executable, "-Pc", "from wordsite.cli import main; main()", *command]
        done = subprocess.run(program, env=scratch, capture_output=True, text=True)
        if done.returncode:
            raise CommandError(done.stderr.strip().removeprefix("CommandError: "))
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
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _insert(model: type[Model], batch: archive.Table) -> None:
    """Plain SQL, because the ORM would give `auto_now` fields new values."""
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [by_name[column] for column in batch.columns]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})",
            [
                [
                    field.get_db_prep_save(field.to_python(value), cursor.db)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in batch.rows
            ],
        )
