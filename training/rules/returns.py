"""Which of a game's mistakes come back, and when."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from games.engine.choices import Analysis, Choice
from games.rules.turns import Play

LEAST_LOSS = 10
MOST_FROM_A_GAME = 3
AS_GOOD_WITHIN = 2  # points, which is finer than a review can tell
_LONGEST_WAIT = 32


@dataclass(frozen=True, slots=True)
class Miss:
    step: int
    taken: Choice
    best: Choice  # a play

    @property
    def loss(self) -> int:
        return self.taken.cost - self.best.cost


def worst_misses(analyses: Mapping[int, Analysis]) -> list[Miss]:
    """One player's costliest turns, given by step, worst first.

    A turn is left out if the best choice was to swap or pass, since there is no play to find.
    """
    misses = [
        Miss(step, analysis.taken, analysis.best[0])
        for step, analysis in analyses.items()
        if isinstance(analysis.best[0].action, Play)
    ]
    misses = [miss for miss in misses if miss.loss >= LEAST_LOSS]
    return sorted(misses, key=lambda miss: -miss.loss)[:MOST_FROM_A_GAME]


def first_due(ended: date, place: int) -> date:
    """The worst miss, at place 0, comes on the day after its game, and the others a day apart."""
    return ended + timedelta(1 + place)


def next_due(today: date, failures: int) -> date:
    return today + timedelta(min(1 << failures, _LONGEST_WAIT))
