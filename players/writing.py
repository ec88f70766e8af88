"""Writes rows in plain SQL, for every move and for what a sweep does thousands of times.

With `bulk_create` in place of `insert_all`, the sweep took 1.2 to 1.8 times as long.
"""

from collections.abc import Collection, Sequence

import orjson
from django.db import connection
from django.db.models import Model


def insert_all(
    rows: Collection[Model], *, unique: Sequence[str] = (), update: Sequence[str] = ()
) -> None:
    """Insert rows of one model, in order. Their ids are neither used nor set.

    Where the `unique` columns are taken, the stored row stays, with its `update` columns replaced.
    Values may be numbers, text, dates, times or JSON. PostgreSQL gets them as one JSON array,
    because `bulk_create` spends longer preparing each value than the server spends storing it.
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
                [orjson.dumps(values).decode()],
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


def update_row(row: Model, names: Collection[str]) -> None:
    """`row.save(update_fields=names)` for plain values, without building its SQL in the ORM."""
    meta, quote = row._meta, connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f"{quote(field.attname)} = %s" for field in fields)
    with connection.cursor() as cursor:
        values = [one.get_db_prep_save(getattr(row, one.attname), cursor.db) for one in fields]
        cursor.execute(
            f"UPDATE {quote(meta.db_table)} SET {changes} WHERE id = %s", [*values, row.pk]
        )
