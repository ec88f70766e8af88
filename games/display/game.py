"""A game as one of its players may see it. The other rack, the bag and the seed are left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display.board import render_board, render_rack_buttons
from games.display.moves import MoveLine, move_lines
from games.display.result import Result, result_of
from games.display.time_left import time_left
from games.display.unseen import Unseen, unseen_tiles
from games.models import Game, Move, Seat
from games.rules.layouts import Layout
from games.rules.tiles import BLANK, RACK_SIZE
from games.rules.turns import PASSES_TO_END
from games.services.turns import MAX_DAYS_GIVEN

_URGENT = timedelta(hours=12)


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    player_id: int
    is_bot: bool
    score: int
    to_move: bool


@dataclass(frozen=True, slots=True)
class Clock:
    deadline: datetime | None = None
    left: str = ""
    urgent: bool = False
    days_given: int = 0
    can_give_day: bool = False


@dataclass(frozen=True, slots=True)
class GameView:
    id: int
    seat: int
    step: int
    version: str
    me: Side
    other: Side
    clock: Clock
    bag: int
    board: SafeString
    rack: SafeString
    rack_letters: str
    unseen: Unseen
    moves: list[MoveLine]
    last: MoveLine | None
    pass_ends_game: bool
    can_swap: bool
    result: Result | None

    @property
    def over(self) -> bool:
        return self.result is not None


def game_view(seat: Seat, moves: Sequence[Move], now: datetime, since: int = 0) -> GameView:
    """`moves` are the game's latest, back to step `since` and to the last play."""
    game, rack = seat.game, tuple(seat.rack)
    lines, tiles = move_lines(game, moves), game.tiles
    # The last play stays marked through the swaps and passes after it.
    marked = next((line.squares for line in reversed(lines) if line.squares), ())
    return GameView(
        id=game.pk,
        seat=seat.number,
        step=game.step,
        version=version_of(game, now),
        me=_side(seat),
        other=_side(seat.other),
        clock=_clock(seat, now),
        bag=len(game.bag),
        board=render_board(Layout(game.layout), tiles, game.tile_set, marked, interactive=True),
        rack=render_rack_buttons(() if game.is_over else rack, game.tile_set),
        rack_letters=", ".join(_("blank") if letter == BLANK else letter for letter in rack),
        unseen=unseen_tiles(game.tile_set, tiles, rack),
        moves=[line for line in lines if line.number > since],
        last=lines[-1] if lines else None,
        pass_ends_game=game.passes == PASSES_TO_END - 1,
        can_swap=len(game.bag) >= RACK_SIZE,
        result=result_of(game, seat.number),
    )


def version_of(game: Game, now: datetime) -> str:
    """Changes whenever what the page shows does: with a move, a new deadline or the time left."""
    if not game.deadline:
        return str(game.step)
    return f"{game.step} {game.deadline.timestamp():.0f} {time_left(game.deadline, now)}"


def _side(seat: Seat) -> Side:
    player = seat.player
    return Side(player.name, player.pk, player.is_bot, seat.score, seat.is_to_move)


def _clock(seat: Seat, now: datetime) -> Clock:
    game = seat.game
    if not game.deadline:
        return Clock()
    return Clock(
        deadline=game.deadline,
        left=time_left(game.deadline, now),
        urgent=game.deadline - now < _URGENT,
        days_given=game.days_given,
        can_give_day=not seat.is_to_move and game.days_given < MAX_DAYS_GIVEN,
    )
