"""Reads a backup to its end before the database is touched."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db.models import Field, Model

from wordsite.backups import archive, schema


def check(path: Path, migrations: Collection[archive.Migration]) -> None:
    """Refuse a file that is cut short, or whose tables are not those of its migrations."""
    models = schema.models_at(migrations)
    unseen = set(models)
    for batch in archive.batches(path):
        unseen.discard(batch.model)
        try:
            values_of(models[batch.model], batch)
        except (KeyError, TypeError, ValueError, ValidationError) as error:
            raise CommandError(f"{path} is damaged: it has bad rows of {batch.model}.") from error
    if unseen:
        raise CommandError(f"{path} is damaged: it lacks the table {min(unseen)}.")


def fields_of(model: type[Model], batch: archive.Table) -> list[Field[Any, Any]]:
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    if sorted(batch.columns) != sorted(by_name):
        raise ValueError("These are not the model's columns.")
    return [by_name[column] for column in batch.columns]


def values_of(model: type[Model], batch: archive.Table) -> list[list[Any]]:
    fields = fields_of(model, batch)
    return [
        [field.to_python(value) for field, value in zip(fields, row, strict=True)]
        for row in batch.rows
    ]
