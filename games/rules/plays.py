"""Where tiles may go, and which words they may form."""

from collections.abc import Container, Sequence

from core.refusals import Illegal
from games.rules.board import CENTRE, Board, Placement, Square
from games.rules.refusals import Reason
from games.rules.scoring import Score

# A dictionary, asked with a word's letters: ("CH", "E") is a word of two tiles.
Words = Container[tuple[str, ...]]


def check_placement(board: Board, placements: Sequence[Placement]) -> None:
    """Raise `Illegal` unless the tiles form one unbroken line that opens or joins the board."""
    squares = sorted(square for square, _ in placements)
    if not squares:
        raise Illegal(Reason.NO_TILES)
    if not all(square.on_board for square in squares):
        raise Illegal(Reason.OFF_BOARD)
    if len(set(squares)) < len(squares) or any(square in board for square in squares):
        raise Illegal(Reason.SQUARE_TAKEN)
    rows, columns = (sorted(set(axis)) for axis in zip(*squares, strict=True))
    if len(rows) > 1 and len(columns) > 1:
        raise Illegal(Reason.NOT_IN_LINE)
    line = (
        Square(row, column)
        for row in range(rows[0], rows[-1] + 1)
        for column in range(columns[0], columns[-1] + 1)
    )
    if not all(square in squares or square in board for square in line):
        raise Illegal(Reason.GAP)
    if board:
        if not any(_touches(board, square) for square in squares):
            raise Illegal(Reason.NOT_CONNECTED)
    elif CENTRE not in squares:
        raise Illegal(Reason.MISSES_CENTRE)
    elif len(squares) == 1:
        raise Illegal(Reason.ONE_TILE_OPENING)


def check_words(score: Score, words: Words) -> None:
    """Raise `Illegal`, naming each of them once, if any word formed is not in `words`."""
    unknown = dict.fromkeys(word.text for word in score.words if word.letters not in words)
    if unknown:
        raise Illegal(Reason.UNKNOWN_WORDS, *unknown)


def _touches(board: Board, square: Square) -> bool:
    return any(
        Square(square.row + down, square.column + across) in board
        for down, across in ((-1, 0), (1, 0), (0, -1), (0, 1))
    )
