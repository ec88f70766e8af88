"""Reading the racks, patterns and boards that people type. Bad text raises ValidationError."""

import re
import unicodedata
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.rules.board import SIZE, SQUARES, Board
from games.rules.layouts import STANDARD, Bonus, Layout
from games.rules.tiles import Tile
from words.alphabets import Alphabet, Word

# One character, or a tile of two in brackets.
_CELL = re.compile(r"\[([^\]]{1,2})\]|(\S)")


def read_letters(text: str, alphabet: Alphabet, signs: dict[str, str] | None = None) -> Word:
    """The tiles in `text`, with each of `signs` as what it stands for.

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


def read_board(text: str, alphabet: Alphabet) -> Board:
    """Rows in which "." is empty, upper case a tile and lower case a blank. No text, no tiles."""
    board = {}
    for square, cell in zip(SQUARES, _cells(text), strict=False):
        if cell != ".":
            letters = alphabet.spell(cell) or ()
            if len(letters) != 1:
                raise ValidationError(
                    _("“%(text)s” on %(square)s is not a tile in this language."),
                    params={"text": cell, "square": square.name},
                )
            board[square] = Tile(letters[0], blank=cell.islower())
    return board


def read_layout(text: str) -> Layout:
    """Rows of the characters of `Bonus`. No text is the standard layout."""
    cells = list(_cells(text))
    for square, cell in zip(SQUARES, cells, strict=False):
        if cell not in list(Bonus):
            raise ValidationError(
                _("“%(text)s” on %(square)s is not a bonus square. Use d, t, D, T or a dot."),
                params={"text": cell, "square": square.name},
            )
    return Layout("".join(cells)) if cells else STANDARD


def _cells(text: str) -> Iterator[str]:
    lines = re.split(r"[/\r\n]", unicodedata.normalize("NFC", text).replace("\ufeff", ""))
    rows = [_CELL.findall(line) for line in lines if line.strip()]
    if len(rows) not in (0, SIZE):
        raise ValidationError(
            _("A board has 15 rows, and this one has %(count)d."), params={"count": len(rows)}
        )
    for number, row in enumerate(rows, 1):
        if len(row) != SIZE:
            raise ValidationError(
                _("A row has 15 squares, and row %(number)d has %(count)d."),
                params={"number": number, "count": len(row)},
            )
        yield from (pair or single for pair, single in row)


def _refuse_letter(text: str, alphabet: Alphabet) -> Word:
    unknown = next((character for character in text if not alphabet.spell(character)), text)
    raise ValidationError(_("This language has no tile “%(text)s”."), params={"text": unknown})
