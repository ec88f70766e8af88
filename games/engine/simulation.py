"""Choosing a turn by the replies that it allows, over racks that the opponent might hold."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random

import numpy as np

from games.engine.endgame import Playout
from games.engine.kernels import LINE, SCORE, USED, Array
from games.engine.levels import Budget
from games.engine.options import Option, Options
from games.rules.tiles import RACK_SIZE

# From this many tiles in the bag, few enough turns remain to play each trial to the end.
_PLAY_OUT_FROM = 7

# A lead of this many points, times the root of the tiles still to be played, is about a
# 73% chance to win. It makes a leader close the board, and a trailer open it.
_SWING = 6.5


def simulate(options: Options, among: Sequence[Option], budget: Budget, random: Random) -> Option:
    """The option most likely to win. Every option meets the same racks."""
    position, generator = options.position, options.plays.generator
    if position.bag_size <= _PLAY_OUT_FROM:
        trials, swing = _played_out(options, among, random), _SWING * 2
    else:
        trials = _replied_to(options, among, random)
        swing = _SWING * sqrt(len(position.unseen))
    chances = np.zeros(len(among))
    for _, gains in zip(range(budget.racks), trials, strict=False):
        chances += np.tanh((position.lead + gains) / (2 * swing))
        # Once a game is as good as decided, points still count.
        chances += gains / 1000
        if generator.work > budget.work:
            break
    return among[int(np.argmax(chances))]


def _replied_to(options: Options, among: Sequence[Option], random: Random) -> Iterator[Array]:
    """For one random rack after another: each option's worth, less that of the best reply."""
    generator, cells = options.plays.generator, options.plays.cells
    boards = [cells if it.row is None else generator.after(cells, it.row) for it in among]
    # A play changes about a third of a board's lines. The rest are searched once for all boards.
    numbers: dict[bytes, int] = {}
    surveyed = np.stack([generator.lines(board) for board in boards])
    lines_of = np.array(
        [[numbers.setdefault(line.tobytes(), len(numbers)) for line in it] for it in surveyed]
    )
    lines = np.empty((len(numbers), *surveyed.shape[2:]), surveyed.dtype)
    lines[lines_of] = surveyed
    worth = np.array([option.worth for option in among])
    for rack in _racks(options.unseen, random):
        keeping = options.judge.keeping(rack, options.position.bag_size, rack)
        replies = generator.plays(lines, rack)
        best = np.full(len(lines), keeping[1:].max())  # A swap is always open to them.
        np.maximum.at(best, replies[:, LINE], replies[:, SCORE] + keeping[replies[:, USED]])
        yield worth - best[lines_of].max(1)


def _racks(unseen: Array, random: Random) -> Iterator[Array]:
    """Racks dealt from one shuffle after another, so that each tile gets its share of trials."""
    tiles = unseen.tolist()
    while True:
        random.shuffle(tiles)
        for start in range(0, len(tiles) - RACK_SIZE + 1, RACK_SIZE):
            yield np.array(tiles[start : start + RACK_SIZE], np.uint8)


def _played_out(options: Options, among: Sequence[Option], random: Random) -> Iterator[Array]:
    """For one random deal after another: what each option gains by the end of the game."""
    tiles = options.unseen.tolist()
    while True:
        random.shuffle(tiles)
        playout = Playout(options, np.array(tiles, np.uint8))
        yield np.array([playout.gain(option) for option in among])
