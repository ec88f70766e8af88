"""What the tiles kept after a turn (the "leave") are worth, in points to come."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from games.engine.kernels import BLANK_LETTER, Array
from games.rules.tiles import BLANK, RACK_SIZE
from words.alphabets import ALPHABETS

FOLDER = Path(__file__).parent / "learned"

# KEPT[used, slot] is 1 if the set of tiles `used` leaves that slot of the rack alone.
KEPT = 1.0 - (np.arange(1 << RACK_SIZE)[:, None] >> np.arange(RACK_SIZE) & 1)

_VOWELS = frozenset("AEIOUYÅÄÖÆØÜ")
_SHAPES = RACK_SIZE + 1
_BEFORE = np.triu(np.ones((RACK_SIZE, RACK_SIZE)), 1)

# With the bag empty, a tile that stays may count against its owner and for the opponent, and
# not going out gives the opponent another turn.
_STUCK_FACTOR = 2
_EXTRA_TURN = 10

# A leave counts in full while the bag holds this many tiles, and less as the turns run out.
FULL_BAG = 12


class Leaves:
    """A leave's worth is a sum of weights: one for each tile, one for each pair of tiles, and
    one for its shape, which is how many vowels and consonants it has."""

    FEATURES = 32 + 32 * 32 + _SHAPES * _SHAPES

    def __init__(self, language: str, weights: Array) -> None:
        letters = ALPHABETS[language].letters
        self.language = language
        self.weights = weights
        self._tiles = weights[:32]
        pairs = weights[32 : 32 + 32 * 32].reshape(32, 32)
        self._pairs = np.triu(pairs) + np.triu(pairs, 1).T
        self._shapes = weights[32 + 32 * 32 :]
        self._shape_steps = np.zeros(32)
        self._shape_steps[: len(letters)] = [_SHAPES if it in _VOWELS else 1 for it in letters]

    def worth(self, rack: Array) -> Array:
        """The worth of what is left of `rack`, for each set of tiles that could be used."""
        size = len(rack)
        kept = KEPT[:, :size]
        pairs = self._pairs[rack[:, None], rack] * _BEFORE[:size, :size]
        shapes = (kept @ self._shape_steps[rack]).astype(np.intp)
        return np.asarray(((kept @ pairs + self._tiles[rack]) * kept).sum(1) + self._shapes[shapes])

    def features(self, leave: list[int]) -> list[int]:
        """The indexes of the weights that add up to the worth of `leave`."""
        leave = sorted(leave)
        pairs = [32 + 32 * low + high for at, low in enumerate(leave) for high in leave[at + 1 :]]
        return [*leave, *pairs, 32 + 32 * 32 + int(self._shape_steps[leave].sum())]

    def to_json(self) -> str:
        names = _feature_names(self.language)
        rounded = {name: round(float(self.weights[index]), 1) for index, name in names.items()}
        named = {name: weight for name, weight in rounded.items() if weight}
        return json.dumps(named, ensure_ascii=False, indent=0) + "\n"


@cache
def learned_leaves(language: str) -> Leaves:
    """A language that has none of its own borrows the English weights, letter for letter."""
    path = FOLDER / f"{language}.json"
    named = json.loads((path if path.exists() else FOLDER / "en.json").read_bytes())
    weights = np.zeros(Leaves.FEATURES)
    for index, name in _feature_names(language).items():
        weights[index] = named.get(name, 0)
    return Leaves(language, weights)


def _feature_names(language: str) -> dict[int, str]:
    tiles = dict(enumerate(ALPHABETS[language].letters)) | {BLANK_LETTER: BLANK}
    pairs = {
        32 + 32 * low + high: f"{tiles[low]} {tiles[high]}"
        for low in tiles
        for high in tiles
        if low <= high
    }
    shapes = {
        32 + 32 * 32 + vowels * _SHAPES + consonants: f"{vowels} vowels, {consonants} consonants"
        for vowels in range(_SHAPES)
        for consonants in range(_SHAPES - vowels)
    }
    return tiles | pairs | shapes


@dataclass(frozen=True)
class Judge:
    """Weighs a turn without looking ahead."""

    leaves: Leaves
    values: Array  # the tiles' face values

    def keeping(self, rack: Array, bag_size: int, unseen: Array) -> Array:
        """What to add to a turn's points, for each set of tiles that it could use.

        `unseen` is read only when the bag is empty, and is then the opponent's rack.
        """
        if bag_size:
            return self.leaves.worth(rack) * min(1.0, (bag_size + FULL_BAG) / (2 * FULL_BAG))
        keeping = KEPT[:, : len(rack)] @ self.values[rack] * -_STUCK_FACTOR - _EXTRA_TURN
        keeping[(1 << len(rack)) - 1] = 2 * self.values[unseen].sum()
        return np.asarray(keeping)
