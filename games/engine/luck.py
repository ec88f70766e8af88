"""How much better or worse a draw was than the unseen tiles promised."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from random import Random
from statistics import fmean

from games.engine.kernels import SCORE, USED
from games.engine.options import Options
from games.rules.tiles import RACK_SIZE, Rack
from games.rules.turns import Action, Swap, Turn


@dataclass(frozen=True, slots=True)
class Draw:
    drawn: Rack
    returned: Rack = ()  # by a swap, and so not among what could have been drawn


def last_draw(rack: Rack, earlier: Sequence[tuple[Action, Turn]]) -> Draw:
    """What the player to move drew last, given all earlier turns. At first that is the deal."""
    if len(earlier) < 2:
        return Draw(rack)
    action, turn = earlier[-2]
    return Draw(turn.drawn, action.tiles if isinstance(action, Swap) else ())


def luck_of(draw: Draw, options: Options, random: Random, draws: int) -> float:
    """The worth of the rack's best turn, less its mean over other draws to the same kept tiles.

    A turn is worth its points and the tiles that it keeps, on the board that the player faced.
    """
    if not draw.drawn:
        return 0
    position, generator = options.position, options.plays.generator
    kept = _without(position.rack, draw.drawn)
    hidden = (*position.unseen, *draw.drawn)
    lines = generator.lines(options.plays.cells)

    @cache
    def worth(drawn: Rack) -> float:
        rack = generator.tiles((*kept, *drawn))
        theirs = generator.tiles(() if position.bag_size else _without(hidden, drawn))
        keeping = options.judge.keeping(rack, position.bag_size, theirs)
        rows = generator.plays(lines, rack)
        no_play = keeping.max() if position.bag_size >= RACK_SIZE else keeping[0]
        return float((rows[:, SCORE] + keeping[rows[:, USED]]).max(initial=no_play))

    others = _handfuls(_without(hidden, draw.returned), len(draw.drawn), random)
    return worth(tuple(sorted(draw.drawn))) - fmean(map(worth, islice(others, draws)))


def _handfuls(tiles: Rack, size: int, random: Random) -> Iterator[Rack]:
    """Dealt from one shuffle after another, so that each tile gets its share."""
    pool = list(tiles)
    while True:
        random.shuffle(pool)
        for start in range(0, len(pool) - size + 1, size):
            yield tuple(sorted(pool[start : start + size]))


def _without(tiles: Rack, taken: Rack) -> Rack:
    return tuple(sorted((Counter(tiles) - Counter(taken)).elements()))
