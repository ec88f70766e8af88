"""What the tiles kept after a turn (the "leave") are worth, in points to come."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from games.engine.compiling import kernel, popcount
from games.engine.kernels import BLANK_LETTER, NO_TILE, Array
from games.rules.tiles import BLANK, RACK_SIZE
from words.lexicon.alphabets import ALPHABETS

FOLDER = Path(__file__).parent / "learned"

# KEPT[used, slot] is 1 if the set of tiles `used` leaves that slot of the rack alone.
KEPT = 1.0 - (np.arange(1 << RACK_SIZE)[:, None] >> np.arange(RACK_SIZE) & 1)
_KEPT_BY_SLOT = KEPT.T.astype(np.int32, order="C")
SLOT_BITS = 1 << np.arange(RACK_SIZE)

_VOWELS = frozenset("AEIOUYÅÄÖÆØÜ")
_SHAPES = RACK_SIZE + 1
_SETS = 1 << RACK_SIZE

# With the bag empty, a tile that stays may count against its owner and for the opponent, and
# not going out gives the opponent another turn.
_STUCK_FACTOR = 2
_EXTRA_TURN = 10

# A leave counts in full while the bag holds this many tiles, and less as the turns run out.
FULL_BAG = 12


@kernel
def _add_up(
    tiles: Array, pairs: Array, steps: Array, shapes: Array, racks: Array, shape: Array, sums: Array
) -> None:
    """Fill sums[rack, used]. Each set of kept tiles adds one tile to a set that is done."""
    for rack in range(len(racks)):
        sums[rack, _SETS - 1], shape[0] = 0, 0
        for kept in range(1, _SETS):
            slot, rest = popcount((kept & -kept) - 1), kept & kept - 1
            total, shape[kept] = sums[rack, _SETS - 1 - rest], shape[rest]
            if slot < racks.shape[1] and racks[rack, slot] != NO_TILE:
                tile = racks[rack, slot]
                total += tiles[tile]
                shape[kept] += steps[tile]
                for other in range(slot + 1, racks.shape[1]):
                    total += pairs[tile, racks[rack, other]] * (rest >> other & 1)
            sums[rack, _SETS - 1 - kept] = total
        for kept in range(_SETS):
            sums[rack, _SETS - 1 - kept] += shapes[shape[kept]]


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
        self._pairs = np.pad(np.triu(pairs) + np.triu(pairs, 1).T, (0, 1))  # With NO_TILE.
        self._shapes = weights[32 + 32 * 32 :]
        self._shape_steps = np.zeros(32, np.int64)
        self._shape_steps[: len(letters)] = [_SHAPES if it in _VOWELS else 1 for it in letters]

    def worth(self, rack: Array) -> Array:
        """The worth of what is left of `rack`, for each set of tiles that could be used."""
        return np.asarray(self.worth_of_each(rack[None])[0])

    def worth_of_each(self, racks: Array) -> Array:
        """`worth` for a stack of racks."""
        sums, shape = np.empty((len(racks), _SETS)), np.empty(_SETS, np.int64)
        _add_up(self._tiles, self._pairs, self._shape_steps, self._shapes, racks, shape, sums)
        return sums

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
    named = json.loads((FOLDER / f"{language}.json").read_bytes())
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
            return self.leaves.worth(rack) * _share(bag_size)
        keeping = KEPT[:, : len(rack)] @ self.values[rack] * -_STUCK_FACTOR - _EXTRA_TURN
        keeping[(1 << len(rack)) - 1] = 2 * self.values[unseen].sum()
        return np.asarray(keeping)

    def keeping_of_each(self, racks: Array, bag_sizes: Array, others: Array) -> Array:
        """`keeping` for a stack of racks, whose opponents hold `others`."""
        keeping = np.empty((len(racks), _SETS))
        if (drawing := bag_sizes > 0).any():
            shares = _share(bag_sizes[drawing, None])
            keeping[drawing] = self.leaves.worth_of_each(racks[drawing]) * shares
        if (ending := np.flatnonzero(~drawing)).size:
            stuck = np.einsum("rs,su->ru", self.values[racks[ending]], _KEPT_BY_SLOT)
            keeping[ending] = stuck * -_STUCK_FACTOR - _EXTRA_TURN
            whole = (racks[ending] != NO_TILE) @ SLOT_BITS
            keeping[ending, whole] = 2 * self.values[others[ending]].sum(1)
        return keeping


def _share(bag_size: Array | int) -> Array:
    return np.asarray(np.minimum(1.0, (bag_size + FULL_BAG) / (2 * FULL_BAG)))
