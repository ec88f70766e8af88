from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from puzzles.curation.exporting import export_puzzles
from puzzles.management.options import (
    add_editor_option,
    add_language_option,
    editor_named,
    warn_if_unnamed,
)
from puzzles.rules.languages import LANGUAGES
from words.services.installation import migrate_if_new


class Command(BaseCommand):
    help = "Prints Wordif's past and coming puzzles as CSV, with the columns date,answer,grid."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_language_option(parser)
        add_editor_option(parser)

    def handle(self, *args: Any, language: str, editor: str | None, **options: Any) -> None:
        migrate_if_new()
        named = editor_named(editor)
        warn_if_unnamed(self, named)
        self.stdout.write(export_puzzles(LANGUAGES[language], named), ending="")
