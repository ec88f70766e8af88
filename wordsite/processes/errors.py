"""Ends a command with one line, where what went wrong is the host's to mend."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from wordsite.database.troubles import describe, trouble_in


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (ImproperlyConfigured, CommandError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"wordsite: {error}")
    except Exception as error:
        if _lacks_a_table_or_column(error):
            sys.exit(
                "wordsite: the database is empty or from an earlier release. Check WORDSITE_DATA"
                " and DATABASE_URL, or run `wordsite migrate` first."
            )
        if "--traceback" in sys.argv or not (trouble_in(error) or isinstance(error, OSError)):
            raise
        sys.exit(f"wordsite: {describe(error)}")


def _lacks_a_table_or_column(error: Exception) -> bool:
    on_postgres = getattr(error.__cause__, "sqlstate", None) in ("42P01", "42703")
    return on_postgres or str(error).startswith(("no such table", "no such column"))
