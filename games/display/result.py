"""How a finished game ended."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from core.numbers import signed
from games.display.board import render_rack
from games.models import Game
from games.rules.turns import Ending
from players.rules.faces import Face


@dataclass(frozen=True, slots=True)
class Settlement:
    face: Face
    rack: SafeString
    played: int
    adjustment: str
    score: int


@dataclass(frozen=True, slots=True)
class Result:
    heading: str
    reason: str
    won: bool  # by the viewer
    racks_count: bool
    rows: tuple[Settlement, ...]


def result_of(game: Game, viewer: int | None) -> Result | None:
    """The result as the seat numbered `viewer`, or an onlooker, sees it. None before the end."""
    if not game.is_over:
        return None
    won = viewer is not None and game.winner == viewer
    heading = _("You won!") if won else heading_of(game)
    rows = tuple(
        Settlement(
            face=seat.player.face,
            rack=render_rack(seat.rack, game.tile_set),
            played=seat.score - seat.adjustment,
            adjustment=signed(seat.adjustment),
            score=seat.score,
        )
        for seat in game.pair
    )
    return Result(heading, reason_of(game), won, Ending(game.ending).on_the_board, rows)


def heading_of(game: Game) -> str:
    if game.winner is not None:
        return _("%(name)s won") % {"name": game.pair[game.winner].player.marked_name}
    if game.ending == Ending.CALLED_OFF:
        return _("Called off")
    return _("Nobody won") if game.ending == Ending.FORFEIT else _("It’s a draw")


def reason_of(game: Game) -> str:
    if game.ending == Ending.CALLED_OFF:
        return _("The game was called off before it began.")
    if game.ending == Ending.CLOSED:
        return _("The game was closed with the scores as they stood.")
    if (game.ending, game.winner) == (Ending.FORFEIT, None):
        return _("Both players forfeited.")
    if game.ending == Ending.PASSES:
        return _("Three passes in a row ended the game.")
    if game.ending == Ending.WENT_OUT:
        out = next(seat for seat in game.pair if not seat.rack)
        return _("%(name)s played their last tile.") % {"name": out.player.marked_name}
    lost = next(seat for seat in game.pair if seat.number != game.winner)
    loser = {"name": lost.player.marked_name}
    if game.ending == Ending.RESIGNED:
        return _("%(name)s resigned.") % loser
    if game.ending == Ending.FORFEIT:
        return _("%(name)s forfeited.") % loser
    return _("%(name)s ran out of time.") % loser
