"""Squares, and the tiles that lie on them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from games.rules.tiles import Tile

SIZE = 15


class Square(NamedTuple):
    """Counted from 0 at the top left. Squares sort in reading order."""

    row: int
    column: int

    @property
    def on_board(self) -> bool:
        return 0 <= self.row < SIZE and 0 <= self.column < SIZE

    @property
    def number(self) -> int:
        """This square's place in reading order, from 0 to 224."""
        return self.row * SIZE + self.column

    @property
    def name(self) -> str:
        """The column's letter and the row's number: the centre is H8."""
        return f"{chr(ord('A') + self.column)}{self.row + 1}"


CENTRE = Square(7, 7)
SQUARES = tuple(Square(row, column) for row in range(SIZE) for column in range(SIZE))


class Placement(NamedTuple):
    square: Square
    tile: Tile


# Holds only the squares that are taken.
Board = Mapping[Square, Tile]

# Two or more tiles in a line, in reading order.
Run = tuple[Placement, ...]


def parse_board(rows: Iterable[Sequence[str]]) -> Board:
    """The board drawn in `rows`: "." is empty, upper case a tile, lower case a blank."""
    return {
        Square(row, column): Tile.parse(cell)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        if cell != "."
    }


def runs_formed(board: Board, placements: Iterable[Placement]) -> tuple[Run, ...]:
    """Each run that holds a new tile, once, with the one along the play first."""
    new = dict(placements)
    after = {**board, **new}
    runs = {
        run: sum(square in new for square, _ in run)
        for square in sorted(new)
        for down, across in ((0, 1), (1, 0))
        if len(run := _run_through(after, square, down, across)) > 1
    }
    # A lone new tile lies along both of its runs; the longer then leads.
    return tuple(sorted(runs, key=lambda run: (-runs[run], -len(run) if len(new) == 1 else 0)))


def _run_through(board: Board, square: Square, down: int, across: int) -> Run:
    while (before := Square(square.row - down, square.column - across)) in board:
        square = before
    run = []
    while square in board:
        run.append(Placement(square, board[square]))
        square = Square(square.row + down, square.column + across)
    return tuple(run)


def letters_of(run: Run) -> tuple[str, ...]:
    return tuple(tile.letter for _, tile in run)
