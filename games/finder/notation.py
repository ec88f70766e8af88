"""Reading the racks, patterns and boards that people type."""

import re
import unicodedata
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.rules.board import SIZE, SQUARES, Board, Square
from games.rules.layouts import STANDARD, Bonus, Layout
from games.rules.tiles import Tile
from words.lexicon.alphabets import ALPHABETS, Alphabet, Word

# One character, or a tile of two in brackets.
_CELL = re.compile(r"\[([^\]]{1,2})\]|(\S)")
_TILES_ANYWHERE = {letter for alphabet in ALPHABETS.values() for letter in alphabet.letters}


@dataclass
class Grid:
    """As much of 15 rows of text as can be read, so that a slip can be shown in its place."""

    cells: dict[Square, str] = field(default_factory=dict)  # as written, less the empty ones
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    flagged: set[Square] = field(default_factory=set)


def read_letters(text: str, alphabet: Alphabet, signs: dict[str, str] | None = None) -> Word:
    """The tiles in `text`, with each of `signs` as what it stands for; or ValidationError.

    A space or comma keeps two letters apart, so Spanish "C H" is two tiles and "CH" one.
    """
    signs = signs or {}
    parts = re.split(f"([\\s,{re.escape(''.join(signs))}])", unicodedata.normalize("NFC", text))
    tiles: list[str] = []
    for part in parts:
        if part in signs:
            tiles.append(signs[part])
        elif part.strip() not in ("", ","):
            tiles += alphabet.spell(part) or _refuse_letter(part, alphabet)
    return tuple(tiles)


def read_board(text: str, alphabet: Alphabet) -> tuple[Board, Grid]:
    """Rows in which "." is empty, upper case a tile and lower case a blank. No text, no tiles."""
    board, grid, strays = {}, _read_grid(text), []
    for square, cell in grid.cells.items():
        letters, values = alphabet.spell(cell) or (), {"text": cell, "square": square.name}
        if len(letters) != 1:
            strays.append(_("“%(text)s” on %(square)s is not a tile in this language.") % values)
            grid.flagged.add(square)
            continue
        board[square] = Tile(letters[0], blank=cell.islower())
        # Å was a tile of its own if the board was set up in Swedish.
        if cell.upper() != letters[0] and cell.upper() in _TILES_ANYWHERE:
            warning = _("“%(text)s” on %(square)s is read as %(letter)s in this language.")
            grid.warnings.append(warning % (values | {"letter": letters[0]}))
            grid.flagged.add(square)
    grid.errors += strays[:1]
    return board, grid


def read_layout(text: str) -> tuple[Layout, Grid]:
    """Rows of the characters of `Bonus`. No text is the standard layout."""
    grid = _read_grid(text)
    if strays := [square for square, cell in grid.cells.items() if cell not in list(Bonus)]:
        error = _("“%(text)s” on %(square)s is not a bonus square. Use d, t, D, T or a dot.")
        grid.errors.append(error % {"text": grid.cells[strays[0]], "square": strays[0].name})
        grid.flagged.update(strays)
    bonuses = ("." if square in strays else grid.cells.get(square, ".") for square in SQUARES)
    return Layout("".join(bonuses)) if text.strip(" \t\r\n/\ufeff") else STANDARD, grid


def _read_grid(text: str) -> Grid:
    lines = re.split(r"[/\r\n]", unicodedata.normalize("NFC", text).replace("\ufeff", ""))
    rows, grid = [_CELL.findall(line) for line in lines if line.strip()], Grid()
    for row, cells in enumerate(rows[:SIZE]):
        for column, (pair, single) in enumerate(cells[:SIZE]):
            if (pair or single) != ".":
                grid.cells[Square(row, column)] = pair or single
    if len(rows) not in (0, SIZE):
        error = _("A board has 15 rows, and this one has %(count)d.")
        grid.errors.append(error % {"count": len(rows)})
    elif wrong := [row for row, cells in enumerate(rows) if len(cells) != SIZE]:
        error = _("A row has 15 squares, and row %(number)d has %(count)d.")
        grid.errors.append(error % {"number": wrong[0] + 1, "count": len(rows[wrong[0]])})
        grid.flagged.update(square for square in SQUARES if square.row in wrong)
    return grid


def _refuse_letter(text: str, alphabet: Alphabet) -> Word:
    # After a letter, since an accent has no spelling by itself.
    unknown = next((one for one in text if not alphabet.spell(f"A{one}")), text)
    raise ValidationError(_("This language has no tile “%(text)s”."), params={"text": unknown})
