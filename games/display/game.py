"""The game page's HTML, drawn from what is public and from one seat's private view."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.display.board import render_board, render_rack_buttons, render_tile
from games.display.ending import Sequel, sequel_of
from games.display.moves import MoveLine
from games.display.private import PrivateView, private_view
from games.display.public import PublicView, Side
from games.display.result import Result, result_of
from games.models import Seat
from games.rules.tiles import BLANK, TileSet


@dataclass(frozen=True, slots=True)
class GameView:
    id: int
    game: PublicView
    own: PrivateView
    me: Side
    other: Side
    board: SafeString
    rack: SafeString
    rack_letters: str
    unseen: SafeString  # an <li> for each letter of the set
    bingo: MoveLine | None  # the viewer's own, if one is among the moves shown
    result: Result | None
    sequel: Sequel | None


def game_view(seat: Seat, game: PublicView) -> GameView:
    own, language = private_view(seat, game.tiles), get_language()
    unseen = (_unseen(game.tile_set, *item, language) for item in own.unseen.items())
    return GameView(
        id=game.id,
        game=game,
        own=own,
        me=game.sides[own.seat],
        other=game.sides[1 - own.seat],
        board=board_of(game, interactive=True),
        rack=render_rack_buttons(() if game.ending else own.rack, game.tile_set),
        rack_letters=", ".join(_("blank") if letter == BLANK else letter for letter in own.rack),
        unseen=mark_safe("".join(unseen)),
        bingo=next((line for line in game.moves if line.bingo and line.seat == own.seat), None),
        result=result_of(seat.game, own.seat),
        sequel=sequel_of(seat) if game.ending else None,
    )


def board_of(game: PublicView, *, interactive: bool = False) -> SafeString:
    return render_board(
        game.layout, game.tiles, game.tile_set, game.marked, interactive=interactive
    )


@lru_cache(maxsize=4096)
def _unseen(tile_set: TileSet, letter: str, count: int, language: str) -> str:
    html = "<li>{}× {}</li>" if count else '<li class="gone">{}× {}</li>'
    return format_html(html, render_tile(letter, tile_set), count)
