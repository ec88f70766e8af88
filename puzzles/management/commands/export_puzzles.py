from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from puzzles.curation.exporting import export_puzzles
from puzzles.management.editor_option import add_editor_option, editor_named
from words.installation import migrate_if_new


class Command(BaseCommand):
    help = "Prints Wordif's past and coming puzzles as CSV, with the columns date,answer,grid."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_editor_option(parser)

    def handle(self, *args: Any, editor: str | None, **options: Any) -> None:
        migrate_if_new()
        self.stdout.write(export_puzzles(editor_named(editor)), ending="")
