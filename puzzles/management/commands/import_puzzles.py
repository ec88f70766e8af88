import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from puzzles.curation.importing import BadImport, ConsentNeeded, OrderNeeded, import_puzzles
from puzzles.curation.spelled_dates import Order
from puzzles.curation.spreadsheet import MAX_BYTES
from puzzles.management.editor_option import add_editor_option, editor_named
from words.installation import migrate_if_new


class Command(BaseCommand):
    help = "Schedules the Wordif puzzles of a CSV file with the columns date,answer[,grid]."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a CSV file, or - for standard input")
        parser.add_argument(
            "--date-order",
            choices=[order.value for order in Order],
            help="how to read a date such as 01/02/2027, if the file does not show it",
        )
        parser.add_argument(
            "--replace",
            action="store_true",
            help="replace puzzles that editors chose, which become drafts",
        )
        add_editor_option(parser)

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        data = _read(file)
        migrate_if_new()
        editor = editor_named(options["editor"])
        order = Order(options["date_order"]) if options["date_order"] else None
        while True:
            try:
                report = import_puzzles(data, editor, order, replace)
                break
            except BadImport as bad:
                raise CommandError("\n".join(["Nothing was imported.", *bad.problems])) from None
            except OrderNeeded as doubt:
                ways = " or ".join(f"{way} ({day})" for way, day in doubt.readings.items())
                reply = _ask(f"{doubt} Is the order {ways}? ")
                if reply not in doubt.readings:
                    raise CommandError(
                        f"Nothing was imported. {doubt} Give the order with --date-order {ways}."
                    ) from None
                order = Order(reply)
            except ConsentNeeded as conflict:
                replace = _ask(f"{conflict} Replace? [y/N] ") in ("y", "yes")
                if not replace:
                    raise CommandError(
                        f"Nothing was imported. {conflict} To go ahead, add --replace."
                    ) from None
        for warning in report.warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        self.stdout.write(str(report))


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(file).open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def _ask(question: str) -> str:
    """The reply, or nothing where there is nobody to ask."""
    try:
        return input(question).strip().lower() if sys.stdin.isatty() else ""
    except EOFError:
        return ""
