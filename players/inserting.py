"""Inserts many rows at once, for the paths that a sweep takes thousands of times."""

import json
from collections.abc import Collection, Sequence
from datetime import datetime

from django.db import connection
from django.db.models import Model


def insert_all(
    rows: Collection[Model], *, unique: Sequence[str] = (), update: Sequence[str] = ()
) -> None:
    """Insert rows of one model, in order. Their ids are neither used nor set.

    Where the `unique` columns are taken, the stored row stays, with its `update` columns replaced.
    Values may be numbers, text, times or JSON. PostgreSQL gets them as one JSON array, because
    `bulk_create` spends longer preparing each value than the server spends storing it.
    """
    if not rows:
        return
    meta, quote = next(iter(rows))._meta, connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    names = [field.attname for field in fields]
    table, columns = quote(meta.db_table), ", ".join(map(quote, names))
    conflict = ""
    if unique:
        changes = ", ".join(f"{name} = EXCLUDED.{name}" for name in map(quote, update))
        action = f"UPDATE SET {changes}" if update else "NOTHING"
        conflict = f"ON CONFLICT ({', '.join(map(quote, unique))}) DO {action}"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            values = [{name: getattr(row, name) for name in names} for row in rows]
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {columns}"
                f" FROM json_populate_recordset(NULL::{table}, %s) {conflict}",
                [json.dumps(values, default=datetime.isoformat)],
            )
        else:
            places = ", ".join(["%s"] * len(names))
            cursor.executemany(
                f"INSERT INTO {table} ({columns}) VALUES ({places}) {conflict}",
                [
                    [one.get_db_prep_save(getattr(row, one.attname), cursor.db) for one in fields]
                    for row in rows
                ],
            )
