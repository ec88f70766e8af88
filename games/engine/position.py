"""What a player sees when it is their turn. It is all that the engine is ever told."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from games.rules.board import Board
from games.rules.layouts import Layout
from games.rules.tiles import RACK_SIZE, Rack, TileSet
from games.rules.turns import State


@dataclass(frozen=True)
class Position:
    tile_set: TileSet = field(repr=False)
    layout: Layout = field(repr=False)
    board: Board
    rack: Rack = field(repr=False)
    lead: int = 0  # the player's score less the opponent's
    passes: int = 0

    @classmethod
    def to_move(cls, state: State) -> "Position":
        """The game as the player to move sees it: without the other rack, the bag or the seed."""
        seat = state.to_move
        lead = state.scores[seat] - state.scores[1 - seat]
        return cls(state.tile_set, state.layout, state.board, state.racks[seat], lead, state.passes)

    @cached_property
    def unseen(self) -> Rack:
        """The tiles in the bag and on the other rack together."""
        left = Counter(self.tile_set.counts)
        left.subtract([*self.rack, *(tile.on_rack for tile in self.board.values())])
        return tuple(left.elements())

    @property
    def bag_size(self) -> int:
        return max(0, len(self.unseen) - RACK_SIZE)
