"""Weighing turns by what follows them, over deals of the unseen tiles."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from random import Random

import numpy as np

from games.engine.dealing import Dealer
from games.engine.kernels import Array
from games.engine.levels import Budget
from games.engine.options import Option, Options
from games.engine.rollouts import Rollouts

# From this many tiles in the bag, few enough turns remain to play each deal to the end.
_PLAY_OUT_FROM = 7

# A lead of this many points, times the root of the tiles still to be played, is about a
# 73% chance to win. It makes a leader close the board, and a trailer open it.
_SWING = 6.5
# About what it is worth to have the move.
_TEMPO = 20

# Each round's share of the deals, the share of the plays that may enter, and whether it looks past
# the reply.
_ROUNDS = (
    (1 / 16, 1, False),
    (1 / 16, 1 / 2, False),
    (1 / 8, 1 / 3, True),
    (1 / 4, 1 / 4, True),
    (1 / 2, 1 / 6, True),
)
# The player's next turn depends so much on the draw that, over this many deals, what it adds to
# the worth of the kept tiles is as much noise as news.
_HALF_TRUSTED = 60
# An option is hopeless once it trails by so many standard errors, and by the points that the
# player's next turn might yet make up.
_ERRORS = 2
_NEXT_TURN = 3

_GAMES_AT_ONCE = 256


def look_ahead(
    options: Options, among: Sequence[Option], random: Random, deals: int = 96
) -> list[float]:
    """What each option is worth in points, once the best reply to it is counted.

    Near the end of the game it is played out. Only the differences mean anything. Every option
    meets the same deals, which `random` alone decides, so its value does not depend on the others
    in `among`. The bag must not be empty.
    """
    trials = _trials(options, among, Dealer(options, random).deal(deals), further=False)
    return list(np.vstack([near for near, _ in trials]).mean(0).tolist())


def simulate(options: Options, among: Sequence[Option], budget: Budget, dealer: Dealer) -> Option:
    """The option most likely to win. Rounds grow longer as the hopeless ones drop out."""
    race = _Race(options, among)
    for share, width, further in _ROUNDS:
        race.narrow(max(2, round(width * budget.plays)), 1 / budget.racks)
        if len(race.among) == 1:
            break
        deals = dealer.deal(ceil(share * budget.racks))
        for near, far in _trials(options, race.among, deals, further and budget.plies > 1):
            race.add(near, far)
            if options.plays.generator.work > budget.work:
                return race.leader
    return race.leader


def _trials(
    options: Options, among: Sequence[Option], deals: Array, further: bool
) -> Iterator[tuple[Array, Array | None]]:
    """For a batch of deals at a time, each option's gain after the reply, and after one more turn.

    The second is None unless `further` asks for it and the first is not already final.
    """
    rollouts, size = Rollouts(options, among), max(1, _GAMES_AT_ONCE // len(among))
    worth, points = np.array([(option.worth, option.points) for option in among]).T
    for start in range(0, len(deals), size):
        batch = deals[start : start + size]
        if options.position.bag_size <= _PLAY_OUT_FROM:
            yield rollouts.to_the_end(batch), None
            continue
        lost, replies = rollouts.replies(batch)
        far = points - lost + rollouts.follow_ups(batch, replies) - _TEMPO if further else None
        yield worth - lost + _TEMPO, far


class _Race:
    """The options still in the running, and their chances in each deal so far."""

    def __init__(self, options: Options, among: Sequence[Option]) -> None:
        position = options.position
        self.among = list(among)
        self._lead = position.lead
        played_out = position.bag_size <= _PLAY_OUT_FROM
        self._swing = _SWING * (2 if played_out else sqrt(len(position.unseen)))
        self._near: Array = np.empty((0, len(among)))
        self._further: Array = np.empty((0, len(among)))  # what the next turn adds to a chance
        self._point = 0.0  # what one point adds to a chance

    def add(self, near: Array, far: Array | None) -> None:
        chances = self._chances(near)
        self._point = self._point or float((self._chances(near + 1) - chances).mean())
        self._near = np.vstack((self._near, chances))
        if far is not None:
            self._further = np.vstack((self._further, self._chances(far) - chances))

    @property
    def leader(self) -> Option:
        return self.among[int(self._estimates().argmax())]

    def narrow(self, most: int, trifle: float) -> None:
        """Keep at most so many options, and only those that might beat the leader by a trifle."""
        if len(self._near) < 2:
            return
        estimates = self._estimates()
        order = np.argsort(-estimates, kind="stable")[:most]
        variance = _variance(self._near, order[0])
        if len(self._further) > 1:
            variance += self._trust**2 * _variance(self._further, order[0])
        reach = _ERRORS * np.sqrt(variance) + (1 - self._trust) * _NEXT_TURN * self._point
        hopeful = (estimates + reach)[order] > estimates[order[0]] + trifle
        order = order[hopeful | (order == order[0])]
        self.among = [self.among[index] for index in order]
        self._near, self._further = self._near[:, order], self._further[:, order]

    @property
    def _trust(self) -> float:
        return len(self._further) / (len(self._further) + _HALF_TRUSTED)

    def _estimates(self) -> Array:
        further = self._further.sum(0) / (len(self._further) + _HALF_TRUSTED)
        return np.asarray(self._near.mean(0) + further)

    def _chances(self, gains: Array) -> Array:
        # Once a game is as good as decided, points still count.
        return np.asarray(np.tanh((self._lead + gains) / (2 * self._swing)) + gains / 1000)


def _variance(trials: Array, leader: int) -> Array:
    """That of each column's mean distance from the leader's."""
    return np.asarray((trials - trials[:, [leader]]).var(0, ddof=1) / len(trials))
