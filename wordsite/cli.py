"""The `wordsite` command: Django's own, with this site's settings."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line

from wordsite.processes.errors import plain_errors
from wordsite.processes.output import checked_output

_EXPORTS = {"export_words", "export_puzzles", "dumpdata"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "wordsite.settings"
    with plain_errors(), checked_output(all_or_nothing=not _EXPORTS.isdisjoint(sys.argv[1:2])):
        settings.INSTALLED_APPS  # noqa: B018 (Django would hide a bad setting behind "Unknown command")
        execute_from_command_line(["wordsite", *sys.argv[1:]])
