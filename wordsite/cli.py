"""The `wordsite` command: Django's own, with this site's settings."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "wordsite.settings"
    try:
        settings.INSTALLED_APPS  # noqa: B018 (Django would hide a bad setting behind "Unknown command")
        execute_from_command_line(["wordsite", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"wordsite: {error}")
    except (OperationalError, ProgrammingError) as error:
        if _lacks_a_table_or_column(error):
            sys.exit(
                "wordsite: the database is empty or from an earlier release. Check WORDSITE_DATA"
                " and DATABASE_URL, or run `wordsite migrate` first."
            )
        if isinstance(error, ProgrammingError):
            raise
        sys.exit(f"wordsite: cannot use the database: {str(error).strip().splitlines()[0]}")


def _lacks_a_table_or_column(error: Exception) -> bool:
    on_postgres = getattr(error.__cause__, "sqlstate", None) in ("42P01", "42703")
    return on_postgres or str(error).startswith(("no such table", "no such column"))
