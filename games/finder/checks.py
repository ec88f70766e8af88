"""Whether a rack or board could come about in a game. If not, ValidationError names the cause.

Where tiles on the board are to blame, its `params` hold their `squares`.
"""

from collections import Counter

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.rules.board import CENTRE, Board, Placement, Square, letters_of, runs_formed
from games.rules.tiles import BLANK, RACK_SIZE, Rack, TileSet
from words.lexicon.graph import WordGraph


def check_rack(rack: Rack) -> None:
    if len(rack) > RACK_SIZE:
        raise ValidationError(
            _("A rack holds at most 7 tiles, and this one has %(count)d."),
            params={"count": len(rack)},
        )


def check_supply(rack: Rack, board: Board, tile_set: TileSet) -> None:
    for tile, count in Counter([*rack, *(tile.on_rack for tile in board.values())]).items():
        if count > tile_set.counts[tile]:
            message = (
                _("There are %(count)d blanks here, but a game has only %(most)d.")
                if tile == BLANK
                else _(
                    "There are %(count)d %(letter)s tiles here, but a game has only %(most)d. "
                    "Is one of them a blank?"
                )
            )
            params = {"count": count, "letter": tile, "most": tile_set.counts[tile]}
            squares = {square for square in board if board[square].on_rack == tile}
            raise ValidationError(message, params=params | {"squares": squares})


def check_joined(board: Board) -> None:
    if not board:
        return
    if CENTRE not in board:
        raise ValidationError(_("The first word must cover the star in the centre."))
    if len(board) == 1:
        raise ValidationError(_("The first word needs at least two tiles."))
    apart, edge = set(board) - {CENTRE}, [CENTRE]
    while edge:
        row, column = edge.pop()
        steps = ((-1, 0), (1, 0), (0, -1), (0, 1))
        touching = apart & {Square(row + down, column + across) for down, across in steps}
        apart -= touching
        edge += touching
    if apart:
        raise ValidationError(
            _("The tile on %(square)s is not joined to the tiles in the centre."),
            params={"square": min(apart).name, "squares": apart},
        )


def unknown_words(board: Board, words: WordGraph) -> list[str]:
    """Only worth a warning: the board may come from a game with another dictionary."""
    runs = runs_formed({}, [Placement(*item) for item in board.items()])
    return sorted({"".join(word) for word in map(letters_of, runs) if word not in words})
