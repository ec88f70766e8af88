"""How a finished game ended."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.board import render_rack
from games.models import Game
from games.rules.turns import Ending


@dataclass(frozen=True, slots=True)
class Settlement:
    name: str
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
    if game.winner is None:
        heading = _("It’s a draw")
    elif won:
        heading = _("You won!")
    else:
        heading = _("%(name)s won") % {"name": game.pair[game.winner].player.name}
    rows = tuple(
        Settlement(
            name=seat.player.name,
            rack=render_rack(seat.rack, game.tile_set),
            played=seat.score - seat.adjustment,
            adjustment=f"{seat.adjustment:+}" if seat.adjustment else "0",
            score=seat.score,
        )
        for seat in game.pair
    )
    return Result(
        heading, _reason(game), won, game.ending in (Ending.WENT_OUT, Ending.PASSES), rows
    )


def _reason(game: Game) -> str:
    if game.ending == Ending.PASSES:
        return _("Three passes in a row ended the game.")
    if game.ending == Ending.WENT_OUT:
        out = next(seat for seat in game.pair if not seat.rack)
        return _("%(name)s played their last tile.") % {"name": out.player.name}
    loser = {"name": next(seat for seat in game.pair if seat.number != game.winner).player.name}
    if game.ending == Ending.RESIGNED:
        return _("%(name)s resigned.") % loser
    return _("%(name)s ran out of time.") % loser
