"""What only one seat's player knows of a game, as plain data."""

from collections import Counter
from dataclasses import dataclass

from games.models import ClockState, Seat
from games.rules.board import Board
from games.rules.clocks import MOST_GIFTS
from games.rules.tiles import Rack, TileSet
from games.rules.vowels import Balance, balance_of


@dataclass(frozen=True, slots=True)
class PrivateView:
    seat: int
    rack: Rack
    unseen: Counter[str]
    balance: Balance  # of the unseen tiles
    can_give_time: bool

    @property
    def unseen_count(self) -> int:
        return self.unseen.total()


def private_view(seat: Seat, board: Board) -> PrivateView:
    game, rack = seat.game, tuple(seat.rack)
    theirs_runs = game.clock_state == ClockState.RUNNING and not seat.is_to_move
    unseen = unseen_tiles(game.tile_set, board, rack)
    return PrivateView(
        seat=seat.number,
        rack=rack,
        unseen=unseen,
        balance=balance_of(unseen, game.language),
        can_give_time=theirs_runs and not game.arranged and game.gifts < MOST_GIFTS,
    )


def unseen_tiles(tile_set: TileSet, board: Board, rack: Rack) -> Counter[str]:
    """The bag and the other rack together. It is given neither, so it cannot tell them apart."""
    left = Counter(tile_set.counts)
    left.subtract(tile.on_rack for tile in board.values())
    left.subtract(rack)
    return left
