import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from puzzles.curation.importing import BadImport, ConsentNeeded, OrderNeeded, import_puzzles
from puzzles.curation.spelled_dates import Order
from puzzles.curation.spreadsheet import COLUMNS, MAX_BYTES, ChoiceNeeded
from puzzles.management.options import (
    add_editor_option,
    add_language_option,
    editor_named,
    warn_if_unnamed,
)
from puzzles.rules.languages import LANGUAGES
from words.services.installation import migrate_if_new


class Command(BaseCommand):
    help = "Schedules the Wordif puzzles of a spreadsheet with the columns date,answer[,grid]."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="a .csv, .xlsx or .ods file, or - for standard input"
        )
        parser.add_argument(
            "--date-order",
            choices=[order.value for order in Order],
            help="how to read a date such as 01/02/2027, if the file does not show it",
        )
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            help="where the date, answer or grid is, such as answer=3, date=Day or grid=none",
        )
        parser.add_argument("--sheet", default="", help="the name of the workbook's sheet")
        parser.add_argument("--encoding", default="", help="if not UTF-8, UTF-16 or Windows-1252")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="replace puzzles that editors chose, which become drafts",
        )
        add_language_option(parser)
        add_editor_option(parser)

    def handle(self, *args: Any, file: str, language: str, replace: bool, **options: Any) -> None:
        choices = {"sheet": options["sheet"], "encoding": options["encoding"]}
        choices |= dict(map(_column, options["column"]))
        data = _read(file)
        migrate_if_new()
        editor = editor_named(options["editor"])
        warn_if_unnamed(self, editor)
        order = Order(options["date_order"]) if options["date_order"] else None
        while True:
            try:
                report = import_puzzles(LANGUAGES[language], data, editor, order, replace, choices)
                break
            except BadImport as bad:
                raise CommandError("\n".join(["Nothing was imported.", *bad.problems])) from None
            except ChoiceNeeded as doubt:
                option = (
                    "--sheet NAME" if doubt.name == "sheet" else f"--column {doubt.name}=NUMBER"
                )
                ways = ", ".join(f"“{label}”" for label in doubt.labels.values())
                raise CommandError(
                    f"Nothing was imported. {doubt} Choose from {ways} with {option}."
                ) from None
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
        for warning in report.warnings + report.notes:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        self.stdout.write(str(report))


def _column(option: str) -> tuple[str, str]:
    name, _, column = option.partition("=")
    if name not in COLUMNS or not column:
        raise CommandError("--column takes date=, answer= or grid=, then a name or a number.")
    return name, column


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
