"""Finds each row's date, answer and grid in a file, by the rule in docs/hosts/curation.md."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import dropwhile, islice

from django.utils.translation import gettext as _

from puzzles.curation import workbooks
from puzzles.curation.spelled_dates import Order, read_date
from puzzles.rules.attempt import GRID_SIZE, WORD_LENGTH
from words.importing.headers import find_column, meaning
from words.importing.tables import BadFile, Cells, cells_of, decode, tidy

COLUMNS = ("date", "answer", "grid")
MAX_BYTES = 1_000_000
MAX_ROWS = 5_000

_TOP_ROWS = 50


class ChoiceNeeded(Exception):
    """The file leaves its sheet or one of COLUMNS open. `labels` describes each possible value."""

    def __init__(self, question: str, name: str, labels: dict[str, str]) -> None:
        super().__init__(question)
        self.name = name
        self.labels = labels


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as the spreadsheet shows it
    date: str
    answer: str
    grid: str


def read_rows(data: bytes, choices: Mapping[str, str] | None = None) -> list[Row]:
    """The rows that should be puzzles. `choices` may give the encoding, sheet and COLUMNS."""
    choices = choices or {}
    table = _table(data, choices)
    header = _header(table, choices)
    for number, cells in table[: table.index(header) if header else 0]:
        if _is_puzzle(cells):
            raise BadFile(
                _("Row %(row)d holds a puzzle, but the header is below it. Move the header up.")
                % {"row": number}
            )
    names = header[1] if header else []
    body = [row for row in table if not header or (row[0] > header[0] and row[1] != names)]
    columns: list[int | None] = []
    for name in COLUMNS:
        columns.append(_column(name, choices.get(name, ""), names, body[:_TOP_ROWS], columns))
    if not header:
        body = list(dropwhile(lambda row: _is_title(row[1], *columns[:2]), body))
    if not body:
        raise BadFile(
            _("The file holds no puzzles. It needs the columns date, answer and, optionally, grid.")
        )
    if len(body) > MAX_ROWS:
        raise BadFile(
            _("The file has more than %(limit)d rows. Split it and import each part.")
            % {"limit": MAX_ROWS}
        )
    return [Row(number, *(_cell(cells, i) for i in columns)) for number, cells in body]


def _table(data: bytes, choices: Mapping[str, str]) -> list[Cells]:
    if len(data) > MAX_BYTES:
        raise BadFile(_("The file is larger than 1 MB. Split it and import each part."))
    if not data.startswith(workbooks.MARKS):
        rows = cells_of(decode(data, choices.get("encoding", "")))
        return _filled(enumerate((cells for _line, cells in rows), 1))
    if (book := workbooks.read_sheets(data)) is None:
        raise BadFile(
            _("The workbook is damaged, locked or too large when unpacked. Save the sheet as CSV.")
        )
    sheets = {name: _filled(rows) for name, rows in book.items()}
    if choices.get("sheet") in sheets:
        return sheets[choices["sheet"]]
    dated = [
        name for name, rows in sheets.items() if any(_is_puzzle(c) for _n, c in rows[:_TOP_ROWS])
    ]
    names = dated or [name for name, rows in sheets.items() if rows]
    if names[1:] or choices.get("sheet"):
        question = _("Which sheet of the workbook is to be imported?")
        raise ChoiceNeeded(question, "sheet", {name: name for name in names})
    return sheets[names[0]] if names else []


def _filled(rows: Iterable[Cells]) -> list[Cells]:
    def plain(cell: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", tidy(cell)).removeprefix("'").split())

    tidied = ((number, [plain(cell) for cell in cells]) for number, cells in rows if any(cells))
    # "# " opens a comment. "#####" and "#REF!" are broken cells, which must be reported.
    kept = (row for row in tidied if any(row[1]) and not row[1][0].startswith("# "))
    return list(islice(kept, 2 * MAX_ROWS))  # enough to know that there are too many


def _header(table: list[Cells], choices: Mapping[str, str]) -> Cells | None:
    """The row near the top that names the most columns."""
    given = [choices[name] for name in COLUMNS if choices.get(name) and not choices[name].isdigit()]

    def named(row: Cells) -> int:
        found = {meaning(cell) for cell in row[1]} & {*COLUMNS, "word"}
        count = len(found) + sum(find_column(name, row[1]) is not None for name in given)
        # DATES and WORDS could also be answers.
        is_entry = count == 1 and any(re.match(r"\d", cell) or _is_date(cell) for cell in row[1])
        return 0 if is_entry or sum(map(bool, row[1])) < 2 else count

    return max(filter(named, table[:_TOP_ROWS]), key=named, default=None)


def _column(
    name: str, chosen: str, header: list[str], top: list[Cells], taken: list[int | None]
) -> int | None:
    """The column that is chosen, else the one that is named, else the one that holds such cells."""
    if chosen:
        index = find_column(chosen, header)
        if index is None and (name, chosen) != ("grid", "none"):
            raise BadFile(_("No column is called “%(name)s”.") % {"name": chosen[:40]})
        return index
    meanings = {i: meaning(cell) for i, cell in enumerate(header) if i not in taken}
    found = [i for i in meanings if meanings[i] == name]
    if name == "answer":
        found = found or [i for i in meanings if meanings[i] == "word"]
    width = max((len(cells) for _number, cells in top), default=0)
    free = [i for i in range(min(width, _TOP_ROWS)) if i not in taken and not meanings.get(i)]
    rows = [cells for _number, cells in top if sum(map(bool, cells)) > 1]
    found = found or [i for i in free if _holds(name, [_cell(cells, i) for cells in rows])]
    if len(found) > 1:
        first = header or max(rows, key=_is_puzzle)
        question = {
            "date": _("More than one column could hold the dates. Which is it?"),
            "answer": _("More than one column could hold the answers. Which is it?"),
            "grid": _("More than one column could hold the grids. Which is it?"),
        }[name]
        labels = {str(i + 1): f"{i + 1}: {_cell(first, i)[:40]}" for i in found}
        raise ChoiceNeeded(question, name, labels)
    # Where no column fits, reading the next one gets each of its cells a message.
    return next(iter(found or (free if name != "grid" else [])), None)


def _holds(name: str, column: list[str]) -> bool:
    cells = [cell for cell in column if cell]
    if name == "grid":
        return any(map(_is_grid, cells))
    return 2 * sum(map(_is_date if name == "date" else _is_answer, cells)) >= max(len(cells), 1)


def _is_title(cells: list[str], date: int | None, answer: int | None) -> bool:
    day, word = _cell(cells, date), _cell(cells, answer)
    if not any(cells[1:]):
        return not _is_date(day) and (not _is_answer(word) or word.istitle())
    return not re.search(r"\d", day) and not _is_answer(word)


def _is_puzzle(cells: list[str]) -> bool:
    return any(map(_is_answer, cells)) and any(map(_is_date, cells[:_TOP_ROWS]))


def _is_date(cell: str) -> bool:
    return any(read_date(cell, order) for order in Order)


def _is_answer(cell: str) -> bool:
    return len(cell) == WORD_LENGTH and cell.isalpha()


def _is_grid(cell: str) -> bool:
    """A grid with a tile too few or too many counts too, so that it is refused and not ignored."""
    tiles = re.sub("[-,/ ]", "", cell)
    if cell.isupper() or tiles == cell:
        return tiles.isalnum() and not tiles.isdigit() and abs(len(tiles) - GRID_SIZE) <= 2
    return len(tiles) == GRID_SIZE and len(set(tiles)) >= GRID_SIZE - 2


def _cell(cells: list[str], index: int | None) -> str:
    return cells[index] if index is not None and index < len(cells) else ""
