"""How each level of bot chooses its turn."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np

from games.engine.dealing import Dealer
from games.engine.endgame import search_endgame
from games.engine.kernels import BLANK_LETTER, USED, Array
from games.engine.leaves import KEPT
from games.engine.levels import FULL_BUDGET, Budget, Level
from games.engine.options import Option, Options
from games.engine.position import Position
from games.engine.simulation import simulate
from games.engine.vocabulary import known_words
from games.rules.board import Placement, letters_of, runs_formed
from games.rules.turns import Action, Play
from words.lexicon.commonness import commonness
from words.lexicon.graph import WordGraph

# After this many swaps without a play, a bot plays what it can, or passes.
MOST_SWAPS = 3


@dataclass(frozen=True, slots=True)
class _Habits:
    size: int | None  # of its vocabulary, on the scale of words.lexicon.commonness; None for all
    notices: int  # how many plays it sees: a count, so that a rich dictionary is little help
    studied: int = 0  # it knows every word of up to so many tiles
    minds_its_rack: bool = False

    def vocabulary(self, words: WordGraph) -> WordGraph:
        return known_words(words, self.size, self.studied) if self.size else words


_HABITS = {
    Level.BEGINNER: _Habits(10, notices=25),
    Level.LEARNER: _Habits(20, notices=44),
    Level.CASUAL: _Habits(35, notices=70),
    Level.CLUB: _Habits(50, notices=100, studied=2),
    Level.SEASONED: _Habits(50, notices=340, studied=3, minds_its_rack=True),
    Level.SHARP: _Habits(None, notices=390, minds_its_rack=True),
}

# People like to lay a long word, and hold on to a blank until it earns something.
_LIKING_FOR_A_TILE = 1.5
_LIKING_FOR_A_BLANK = 12
_OVERLOOKED = 1000

_ON_THE_SAME_SQUARES = 3


def choose_action(
    level: Level,
    position: Position,
    words: WordGraph,
    random: Random,
    *,
    avoid: Container[str] = (),
    swaps: int = 0,
    last_play: Sequence[Placement] = (),
    budget: Budget = FULL_BUDGET,
) -> Action:
    """A legal turn that forms no word in `avoid`.

    `swaps` were made since the bot's last play. `last_play` is what the opponent has just laid.
    """
    habits = _HABITS.get(level)
    options = Options(position, habits.vocabulary(words) if habits else words, avoid)
    swap = options.best_swap() if swaps < MOST_SWAPS else None
    if habits:
        option = _like_a_person(options, habits, random) or swap
        return (option or _plainest(Options(position, words, avoid)) or options.passing()).action
    if level == Level.EXPERT:
        return _think_ahead(options, swap, last_play, budget, random).action
    among = [*islice(options.best_plays(), 1), *([swap] if swap else [])]
    return max(among, key=lambda option: option.worth, default=options.passing()).action


def _think_ahead(
    options: Options,
    swap: Option | None,
    last_play: Sequence[Placement],
    budget: Budget,
    random: Random,
) -> Option:
    if not options.position.bag_size:
        among = [*islice(options.best_plays(), budget.endgame_plays), options.passing()]
        return search_endgame(options, among, budget)
    among = [*islice(_varied(options, budget.plays), budget.plays), *([swap] if swap else [])]
    among = sorted(among, key=lambda option: -option.worth)[: budget.plays] or [options.passing()]
    if not among[1:]:
        return among[0]
    dealer = Dealer(options, random)
    dealer.infer(last_play, budget.guesses)
    return simulate(options, among, budget, dealer)


def _varied(options: Options, count: int) -> Iterator[Option]:
    """The best plays, but few on the same squares, which would all allow much the same replies."""
    seen: Counter[object] = Counter()
    for option in islice(options.best_plays(), 8 * count):
        assert isinstance(option.action, Play)
        squares = tuple(square for square, _ in option.action.placements)
        seen[squares] += 1
        if seen[squares] <= _ON_THE_SAME_SQUARES:
            yield option


def _like_a_person(options: Options, habits: _Habits, random: Random) -> Option | None:
    liking = options.worth if habits.minds_its_rack else _liking(options)
    order = np.random.default_rng(random.getrandbits(64)).permutation(len(liking))
    overlooked = order >= habits.notices
    return next(options.best_plays(liking - _OVERLOOKED * overlooked), None)


def _liking(options: Options) -> Array:
    plays = options.plays
    kept = KEPT[plays.rows[:, USED], : len(plays.rack)]
    liking = plays.points - _LIKING_FOR_A_TILE * kept.sum(1)
    if options.position.bag_size:
        liking += _LIKING_FOR_A_BLANK * kept @ (plays.rack == BLANK_LETTER)
    return np.asarray(liking)


def _plainest(options: Options) -> Option | None:
    """The play whose words are best known, for a bot that would otherwise have to pass."""
    board, language = options.position.board, options.judge.leaves.language

    def rarity(option: Option) -> int:
        assert isinstance(option.action, Play)
        runs = runs_formed(board, option.action.placements)
        return max(commonness(language, "".join(letters_of(run))) for run in runs)

    return min(options.best_plays(), key=rarity, default=None)
