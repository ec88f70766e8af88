import io
import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from words.models import Dictionary
from words.queries.editions import current_edition, dictionaries, graph_of
from words.services.installation import migrate_if_new


class Command(BaseCommand):
    help = "Prints a dictionary's current words in UTF-8, one to a line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("code", metavar="CODE", help="such as en-us")

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_new()
        try:
            edition = current_edition(options["code"].lower())
        except Dictionary.DoesNotExist:
            codes = ", ".join(dictionary.code for dictionary in dictionaries())
            raise CommandError(f"There is no dictionary {options['code']}. Try {codes}.") from None
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            self.stdout.write("\n".join(map("".join, graph_of(edition.pk))))
            self.stdout.flush()
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python would complain again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
