"""A game as anyone who may see it sees it: plain data, with no rack, bag or seed in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from core.http.fragments import fingerprint
from games.display.clock import ClockView, Halt, Timer, clock_view
from games.display.moves import MoveLine, move_lines
from games.display.result import heading_of, reason_of
from games.models import Game, Move, Seat
from games.rules.board import Board, Square
from games.rules.layouts import Layout
from games.rules.tiles import RACK_SIZE, TileSet
from games.rules.turns import PASSES_TO_END
from players.rules.faces import Face


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    face: Face
    player_id: int
    is_bot: bool
    score: int
    to_move: bool
    timer: Timer | None
    bank: str
    back_on: date | None
    present: bool | None


@dataclass(frozen=True, slots=True)
class PublicView:
    id: int
    step: int
    version: str
    sides: tuple[Side, ...]  # by seat
    clock: ClockView
    bag: int
    layout: Layout
    tile_set: TileSet
    tiles: Board
    marked: tuple[Square, ...]
    moves: list[MoveLine]
    last: MoveLine | None
    pass_ends_game: bool
    can_swap: bool
    ending: str  # empty while it runs, as the heading and the reason are
    winner: int | None
    heading: str
    reason: str
    label: str
    address: str


def public_view(
    game: Game, moves: Sequence[Move], now: datetime, since: int = 0, clock: ClockView | None = None
) -> PublicView:
    """`moves` are the game's latest, back to step `since` and to the last play."""
    lines, clock = move_lines(game, moves), clock or clock_view(game, now)
    return PublicView(
        id=game.pk,
        step=game.step,
        version=version_of(game, clock),
        sides=tuple(_side(seat, clock) for seat in game.pair),
        clock=clock,
        bag=len(game.bag),
        layout=Layout(game.layout),
        tile_set=game.tile_set,
        tiles=game.tiles,
        # The last play stays marked through the swaps and passes after it.
        marked=next((line.squares for line in reversed(lines) if line.squares), ()),
        moves=[line for line in lines if line.number > since],
        last=lines[-1] if lines else None,
        pass_ends_game=game.passes == PASSES_TO_END - 1,
        can_swap=len(game.bag) >= RACK_SIZE,
        ending=game.ending,
        winner=game.winner,
        heading=heading_of(game) if game.is_over else "",
        reason=reason_of(game) if game.is_over else "",
        label=game.label,
        address=game.address,
    )


def version_of(game: Game, clock: ClockView) -> str:
    """Changes whenever what a page shows does."""
    return fingerprint(game.step, clock.version)


def _side(seat: Seat, clock: ClockView) -> Side:
    player, number = seat.player, seat.number
    return Side(
        name=player.marked_name,
        face=player.face,
        player_id=player.pk,
        is_bot=player.is_bot,
        score=seat.score,
        to_move=seat.is_to_move and clock.halt is not Halt.WAITING,
        timer=clock.timers[number],
        bank=clock.banks[number],
        back_on=clock.back_on[number],
        present=clock.present[number],
    )
