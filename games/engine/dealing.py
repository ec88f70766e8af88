"""Supposing where the unseen tiles are, with what the opponent's last play gives away."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.engine.kernels import EVERY_LINE, PLAY_FIELDS, Array
from games.engine.options import Options
from games.rules.board import Placement
from games.rules.scoring import score_play
from games.rules.tiles import RACK_SIZE

# How likely a play is to be made, if it is the best by score, the best with kept tiles counted, or
# neither. The last keeps a player who overlooks things from being taken for one with bad tiles.
_FOR_THE_SCORE, _FOR_THE_WORTH, _FOR_NO_REASON = 0.75, 0.25, 0.02
# Each time that a play gives up this many points more, it is less likely by a factor of e.
_SLIP = 2.0


class Dealer:
    """Deals the unseen tiles: the opponent's rack first, then the bag."""

    def __init__(self, options: Options, random: Random) -> None:
        self._options = options
        self._random = np.random.default_rng(random.getrandbits(64))
        # Sets of places in `unseen` that the opponent may have kept, and the chance of each.
        self._kept: Array = np.zeros((1, 0), np.int64)
        self._chances: Array = np.ones(1)

    def deal(self, count: int) -> Array:
        kept = self._kept[self._chances.cumsum().searchsorted(self._spread(count))]
        ranks = self._ranks(count)
        np.put_along_axis(ranks, kept, -1, 1)
        return np.asarray(self._options.unseen[ranks.argsort(1, kind="stable")])

    def infer(self, last_play: Sequence[Placement], guesses: int) -> None:
        """Favour the kept tiles with which the opponent had nothing better than `last_play`."""
        options, laid = self._options, dict(last_play)
        if not 0 < len(laid) < RACK_SIZE or not guesses or not options.position.bag_size:
            return
        position, generator = options.position, options.plays.generator
        before = {square: tile for square, tile in position.board.items() if square not in laid}
        points = score_play(before, last_play, position.layout, position.tile_set.values).points
        self._kept = self._ranks(guesses).argsort(1)[:, : RACK_SIZE - len(laid)]
        played = generator.tiles(tuple(tile.on_rack for tile in laid.values()))
        racks = np.hstack((np.tile(played, (guesses, 1)), options.unseen[self._kept]))
        lines = generator.lines(generator.cells(before))[None]
        jobs = np.column_stack(np.broadcast_arrays(0, np.arange(guesses), EVERY_LINE))

        def likelihood(keeping: Array) -> Array:
            taken = points + keeping[:, (1 << len(laid)) - 1]
            best, plays = taken.copy(), np.zeros((guesses, PLAY_FIELDS), np.int64)
            generator.improve(lines, racks, keeping, jobs, best, plays)
            return np.asarray(np.exp((taken - best) / _SLIP))

        leaves = options.judge.leaves.worth_of_each(racks)
        chances = _FOR_THE_SCORE * likelihood(0 * leaves) + _FOR_THE_WORTH * likelihood(leaves)
        self._chances = (chances + _FOR_NO_REASON) / (chances + _FOR_NO_REASON).sum()

    def _ranks(self, count: int) -> Array:
        """Each tile's place in each deal. A shuffle is cut at each rack, so tiles take turns."""
        size = len(self._options.unseen)
        cuts = np.arange(max(1, size // RACK_SIZE)) * RACK_SIZE
        shuffles = self._random.random((-(-count // len(cuts)), size)).argsort(1)
        return np.asarray((shuffles[:, None] - cuts[:, None]) % size).reshape(-1, size)[:count]

    def _spread(self, count: int) -> Array:
        """Numbers below 1, evenly spaced from a random start."""
        return (np.arange(count) + 0.999 * self._random.random()) / count
