"""The `wordsite` command: Django's own, with this site's settings."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "wordsite.settings"
    try:
        settings.INSTALLED_APPS  # noqa: B018 (Django would hide a bad setting behind "Unknown command")
        execute_from_command_line(["wordsite", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"wordsite: {error}")
    except OperationalError as error:
        sys.exit(f"wordsite: cannot use the database: {str(error).strip().splitlines()[0]}")
