"""How each level of computer opponent chooses its turn."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np

from games.engine.endgame import search_endgame
from games.engine.kernels import BLANK_LETTER, USED
from games.engine.leaves import KEPT
from games.engine.levels import FULL_BUDGET, Budget, Level
from games.engine.options import Option, Options
from games.engine.position import Position
from games.engine.simulation import simulate
from games.engine.vocabulary import known_words
from games.rules.turns import Action
from words.graph import WordGraph

# After this many swaps without a play, a bot plays what it can, or passes.
MOST_SWAPS = 3


@dataclass(frozen=True, slots=True)
class _Habits:
    size: int  # of its vocabulary, on SCOWL's scale
    notices: float  # the chance that it sees any one play


_HABITS = {Level.BEGINNER: _Habits(10, 0.85), Level.CASUAL: _Habits(35, 0.5)}

# People like to lay a long word, and hold on to a blank until it earns something.
_LIKING_FOR_A_TILE = 1.5
_LIKING_FOR_A_BLANK = 12
_OVERLOOKED = 1000


def choose_action(
    level: Level,
    position: Position,
    words: WordGraph,
    random: Random,
    *,
    avoid: Container[str] = (),
    swaps: int = 0,
    budget: Budget = FULL_BUDGET,
) -> Action:
    """A legal turn that forms no word in `avoid`. `swaps` were made since the bot's last play."""
    habits = _HABITS.get(level)
    options = Options(position, known_words(words, habits.size) if habits else words, avoid)
    swap = options.best_swap() if swaps < MOST_SWAPS else None
    if habits:
        return (_like_a_person(options, habits, random) or swap or options.passing()).action
    if level == Level.EXPERT and not position.bag_size:
        among = [*islice(options.best_plays(), budget.endgame_plays), options.passing()]
        return search_endgame(options, among, budget).action
    count = budget.plays if level == Level.EXPERT else 1
    among = [*islice(options.best_plays(), count), *([swap] if swap else [])]
    among = sorted(among, key=lambda option: -option.worth)[:count] or [options.passing()]
    return (simulate(options, among, budget, random) if among[1:] else among[0]).action


def _like_a_person(options: Options, habits: _Habits, random: Random) -> Option | None:
    plays = options.plays
    kept = KEPT[plays.rows[:, USED], : len(plays.rack)]
    liking = plays.points - _LIKING_FOR_A_TILE * kept.sum(1)
    if options.position.bag_size:
        liking += _LIKING_FOR_A_BLANK * kept @ (plays.rack == BLANK_LETTER)
    overlooked = np.random.default_rng(random.getrandbits(64)).random(len(plays)) > habits.notices
    return next(options.best_plays(liking - _OVERLOOKED * overlooked), None)
