"""Many supposed games at once, in which both sides take the turn that the judge likes best.

A *deal* is the unseen tiles in one order: the opponent's rack, then the bag. Results have a row for
each deal and a column for each option. Turns are rows as the kernels hold plays; a swap has no
tiles to lay, and a pass uses none.
"""

from collections.abc import Sequence

import numpy as np

from games.engine import kernels
from games.engine.kernels import EVERY_LINE, LINE, NO_TILE, PLAY_FIELDS, SCORE, TILES, USED, Array
from games.engine.leaves import KEPT
from games.engine.options import Option, Options
from games.rules.tiles import RACK_SIZE
from games.rules.turns import PASSES_TO_END

_USES = KEPT == 0


class Rollouts:
    """What follows each of the options `among`."""

    def __init__(self, options: Options, among: Sequence[Option]) -> None:
        self._options = options
        self._generator = generator = options.plays.generator
        # After the options comes the board as it stands.
        self._turns = np.zeros((len(among) + 1, PLAY_FIELDS), np.int64)
        for turn, option in zip(self._turns, among, strict=False):
            turn[:] = 0 if option.row is None else option.row
            turn[USED] = option.used
        self._cells = np.tile(options.plays.cells, (len(self._turns), 1))
        self._lines = np.tile(generator.lines(options.plays.cells), (len(self._turns), 1, 1, 1))
        self._changed = np.zeros(len(self._turns), np.int64)
        kernels.place(self._cells, self._turns, self._changed)
        generator.survey(self._cells, self._changed, self._lines)

    def replies(self, deals: Array) -> tuple[Array, Array]:
        """The worth of the opponent's best reply, and the reply. The bag must allow a swap."""
        count, width = len(deals), len(self._turns) - 1
        racks = np.ascontiguousarray(deals[:, :RACK_SIZE])
        bag_sizes = np.full(count, self._options.position.bag_size)
        keeping = self._options.judge.keeping_of_each(racks, bag_sizes, racks)
        swap_worth, swaps = _without_a_play(keeping, bag_sizes)
        worth, turns = swap_worth.copy(), swaps.copy()
        jobs = np.column_stack(np.broadcast_arrays(width, np.arange(count), EVERY_LINE))
        self._generator.improve(self._lines, racks, keeping, jobs, worth, turns)
        # A reply whose line an option leaves alone can be beaten only in the lines that it changes.
        changed = self._changed[:width]
        stands = changed >> turns[:, LINE, None] & 1 == 0
        worth = np.where(stands, worth[:, None], swap_worth[:, None])
        turns = np.where(stands[..., None], turns[:, None], swaps[:, None])
        lines = np.where(stands, changed, EVERY_LINE)
        jobs = np.stack(np.broadcast_arrays(np.arange(width), np.arange(count)[:, None], lines), -1)
        flat = jobs.reshape(-1, 3), worth.reshape(-1), turns.reshape(-1, PLAY_FIELDS)
        self._generator.improve(self._lines, racks, keeping, *flat)
        return worth, turns

    def follow_ups(self, deals: Array, replies: Array) -> Array:
        """The worth of the player's best turn after each of `replies`."""
        games = self._begin(deals)
        games.take(replies.reshape(-1, PLAY_FIELDS))
        # As if the bag never emptied, since the judge's two measures do not compare.
        worth, _ = games.best_turns(np.maximum(games.bag_sizes, 1))
        return worth.reshape(len(deals), -1)

    def to_the_end(self, deals: Array) -> Array:
        """How far the player's lead grows by the end of the game."""
        games = self._begin(deals)
        while games.going.any():
            # Nobody swaps after the first turn, so that every game ends.
            games.take(games.best_turns(np.minimum(games.bag_sizes, RACK_SIZE - 1))[1])
        return games.gains.reshape(len(deals), -1)

    def _begin(self, deals: Array) -> "_Games":
        which = np.tile(np.arange(len(self._turns) - 1), len(deals))
        hidden = deals.repeat(len(self._turns) - 1, 0)
        games = _Games(self._options, self._cells[which], self._lines[which], hidden)
        games.settle(self._turns[which])
        return games


class _Games:
    """A stack of games in which the same side is to move. Those that are over stand still."""

    def __init__(self, options: Options, cells: Array, lines: Array, hidden: Array) -> None:
        count, rack = len(hidden), options.plays.rack
        self._options, self._generator = options, options.plays.generator
        self._cells, self._lines = cells, lines
        self._racks = np.full((count, RACK_SIZE), NO_TILE, np.uint8)
        self._racks[:, : len(rack)] = rack
        # There is room for two swaps to return their tiles, and for a draw to find none.
        tiles = np.full((count, hidden.shape[1] + 4 * RACK_SIZE), NO_TILE, np.uint8)
        tiles[:, : hidden.shape[1]] = hidden
        self._others, self._bags = tiles[:, :RACK_SIZE].copy(), tiles[:, RACK_SIZE:]
        self._drawn = np.zeros(count, np.int64)
        self._passes = np.full(count, options.position.passes)
        self._sign = 1
        self.bag_sizes = np.full(count, options.position.bag_size)
        self.going = np.ones(count, bool)
        self.gains = np.zeros(count)

    def best_turns(self, bag_sizes: Array) -> tuple[Array, Array]:
        """The worth of each game's best turn, judged as with such bags, and the turn."""
        keeping = self._options.judge.keeping_of_each(self._racks, bag_sizes, self._others)
        worth, turns = _without_a_play(keeping, bag_sizes)
        games = np.arange(len(turns))
        jobs = np.column_stack((games, games, EVERY_LINE * self.going))
        self._generator.improve(self._lines, self._racks, keeping, jobs, worth, turns)
        return np.where(turns[:, USED], worth, keeping[:, 0]), turns

    def take(self, turns: Array) -> None:
        stale = np.zeros(len(turns), np.int64)
        kernels.place(self._cells, turns, stale)
        self.settle(turns)
        self._generator.survey(self._cells, stale * self.going, self._lines)

    def settle(self, turns: Array) -> None:
        """Score and draw for turns that are on the boards already, and hand over the move."""
        uses, laid = _USES[turns[:, USED]], turns[:, TILES] != 0
        counts, order = uses.sum(1), uses.cumsum(1) - 1
        games, slots = np.nonzero(uses & ~laid[:, None])
        ends = (self._drawn + self.bag_sizes)[games]
        self._bags[games, ends + order[games, slots]] = self._racks[games, slots]
        drawn = np.take_along_axis(self._bags, self._drawn[:, None] + order, 1)
        self._racks = np.where(uses, drawn, self._racks)
        self._drawn += np.minimum(counts, self.bag_sizes)
        self.bag_sizes = np.maximum(self.bag_sizes - counts * laid, 0)
        self._passes = np.where(counts, 0, self._passes + 1)

        mine, theirs = (self._generator.values[it].sum(1) for it in (self._racks, self._others))
        out, stalled = (self._racks == NO_TILE).all(1), self._passes >= PASSES_TO_END
        gains = turns[:, SCORE] + out * 2 * theirs + stalled * (theirs - mine)
        self.gains += self._sign * self.going * gains
        self.going &= ~out & ~stalled
        self._racks, self._others, self._sign = self._others, self._racks, -self._sign


def _without_a_play(keeping: Array, bag_sizes: Array) -> tuple[Array, Array]:
    """What a play has to beat: the best swap, or else a pass, which any play beats."""
    turns, swapping = np.zeros((len(keeping), PLAY_FIELDS), np.int64), bag_sizes >= RACK_SIZE
    turns[:, USED] = swapping * (1 + keeping[:, 1:].argmax(1))
    return np.where(swapping, keeping[np.arange(len(turns)), turns[:, USED]], -np.inf), turns
