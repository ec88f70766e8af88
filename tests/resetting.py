"""Puts the test database back as it was, after something that really commits.

Django would empty it and install every word list, answer and permission again, which takes longer
than most tests do.
"""

import sqlite3
from uuid import uuid4

from django.db import connection, transaction

from words.models import WordList


def copy_of_database():
    """A function that puts every table back as it is now."""
    return _copy_of_postgres() if connection.vendor == "postgresql" else _copy_of_sqlite()


def _copy_of_sqlite():
    def put_back():
        connection.ensure_connection()
        copy.backup(connection.connection)

    copy = sqlite3.connect(":memory:")
    connection.ensure_connection()
    connection.connection.backup(copy)
    return put_back


def _copy_of_postgres():
    @transaction.atomic
    def put_back():
        _execute(_refill(table, f"{schema}.{table}") for table in tables)

    schema, tables = f"copy_{uuid4().hex}", connection.introspection.table_names()
    _execute([f"CREATE SCHEMA {schema}"])
    _execute(f"CREATE TABLE {schema}.{table} AS TABLE {table}" for table in tables)
    return put_back  # The copy goes with the test database.


def _refill(table, copy):
    if table == WordList._meta.db_table:  # Large, and a row never changes.
        return f"""
            DELETE FROM {table} WHERE digest NOT IN (SELECT digest FROM {copy});
            INSERT INTO {table} SELECT * FROM {copy}
                WHERE digest NOT IN (SELECT digest FROM {table})"""
    return f"DELETE FROM {table}; INSERT INTO {table} TABLE {copy}"


def _execute(statements):
    with connection.cursor() as cursor:
        cursor.execute(";".join(statements))
