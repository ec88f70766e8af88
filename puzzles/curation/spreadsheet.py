"""Finds the date, answer and grid of each row in a CSV file, however a spreadsheet saved it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from puzzles.curation.spelled_dates import Order, read_date
from puzzles.rules.attempt import WORD_LENGTH

COLUMNS = ("date", "answer", "grid")
MAX_BYTES = 1_000_000
MAX_ROWS = 5_000

_DELIMITERS = ",;\t|"
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ROWS_TO_SEARCH = 50

_Line = tuple[int, list[str]]


class UnreadableFile(Exception):
    """Its text is for the editor."""


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as the spreadsheet shows it
    date: str
    answer: str
    grid: str


def read_rows(data: bytes) -> list[Row]:
    """The rows below the header or, without one, every row but the titles."""
    if len(data) > MAX_BYTES:
        raise UnreadableFile(_("The file is larger than 1 MB. Split it and import each part."))
    text = _decode(data)
    try:
        columns, lines = _find_table(text)
    except csv.Error:
        raise UnreadableFile(_("This is not a CSV file. Save the sheet as CSV.")) from None
    rows = [
        Row(number, *(cells[i] if i is not None and i < len(cells) else "" for i in columns))
        for number, cells in lines
        if _header(cells) is None
    ]
    if not rows:
        raise UnreadableFile(
            _("The file holds no puzzles. It needs the columns date, answer and, optionally, grid.")
        )
    if len(rows) > MAX_ROWS:
        raise UnreadableFile(
            _("The file has more than %(limit)d rows. Split it and import each part.")
            % {"limit": MAX_ROWS}
        )
    return rows


def _decode(data: bytes) -> str:
    if data.startswith(_WORKBOOK_MARKS):
        raise UnreadableFile(_("This is a workbook, not a CSV file. Save the sheet as CSV."))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise UnreadableFile(_("This is not a CSV file. Save the sheet as CSV."))
    return text.replace("\ufeff", "").rstrip("\x1a")


def _lines(text: str, delimiter: str) -> Iterator[_Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    for number, raw in enumerate(reader, start=1):
        cells = [_tidy(cell) for cell in raw]
        # "# " opens a comment. "#####" and "#REF!" are broken cells, which must be reported.
        if any(cells) and not cells[0].startswith("# "):
            yield number, cells


def _tidy(cell: str) -> str:
    visible = (c for c in unicodedata.normalize("NFKC", cell) if unicodedata.category(c) != "Cf")
    text = " ".join("".join(visible).split())
    # ="…" and a leading apostrophe are how spreadsheets are told to keep text as it is.
    return re.sub(r"""^="(.*)"$|^'(.*?)'?$""", r"\1\2", text)


def _header(cells: list[str]) -> tuple[int | None, ...] | None:
    """Where each of COLUMNS is, if this row names them."""
    names = [cell.lower() for cell in cells]
    if "date" not in names or "answer" not in names:
        return None
    return tuple(names.index(name) if name in names else None for name in COLUMNS)


def _find_table(text: str) -> tuple[tuple[int | None, ...], list[_Line]]:
    def rest(delimiter: str, first: int) -> list[_Line]:
        lines = (line for line in _lines(text, delimiter) if line[0] >= first)
        return list(islice(lines, 2 * MAX_ROWS))  # enough to know that there are too many

    openings = {each: list(islice(_lines(text, each), _ROWS_TO_SEARCH)) for each in _DELIMITERS}
    for delimiter, lines in openings.items():
        for number, cells in lines:
            if columns := _header(cells):
                _refuse_puzzles_above(number, lines, columns)
                return columns, rest(delimiter, number + 1)

    def dated(delimiter: str) -> int:
        return sum(len(cells) > 1 and _is_date(cells[0]) for _number, cells in openings[delimiter])

    delimiter = max(_DELIMITERS, key=dated)
    for number, cells in openings[delimiter]:
        if not _is_heading(cells):
            return (0, 1, 2), rest(delimiter, number)
    return (0, 1, 2), []


def _is_heading(cells: list[str]) -> bool:
    """A title fills one cell. A header in other words has neither digits nor an answer."""
    if not any(cells[1:]):
        return not _is_date(cells[0])
    return not re.search(r"\d", cells[0]) and len(cells[1]) != WORD_LENGTH


def _refuse_puzzles_above(header: int, lines: list[_Line], columns: tuple[int | None, ...]) -> None:
    """Sorting a sheet can sink its header, and the rows above must not pass for titles."""
    for number, cells in lines:
        found = [cell for index, cell in enumerate(cells) if index in columns[:2] and cell]
        if number < header and len(found) == 2 and _is_date(cells[columns[0] or 0]):
            raise UnreadableFile(
                _("Row %(row)d holds a puzzle, but the header is below it. Move the header up.")
                % {"row": number}
            )


def _is_date(cell: str) -> bool:
    return any(read_date(cell, order) for order in Order)
