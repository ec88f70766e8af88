"""Every legal play in a position, or the best alone, with its score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from games.engine.bounded import MOST_BLANKS
from games.engine.generator import Generator
from games.engine.kernels import EVERY_LINE, PLAY_FIELDS, SCORE, TILES, USED, Array
from games.engine.position import Position
from games.rules.board import Placement
from games.rules.tiles import BLANK, RACK_SIZE, Rack
from words.lexicon.graph import WordGraph

_KEEPING_NOTHING = np.zeros(1 << RACK_SIZE)
_WHOLE_BOARD = np.array([[0, 0, EVERY_LINE]])


@dataclass(frozen=True, slots=True)
class ScoredPlay:
    placements: tuple[Placement, ...]  # in reading order
    points: int
    kept: Rack


class Plays:
    """A position's plays as `rows` of numbers, since making objects of them is the slow part."""

    def __init__(self, position: Position, words: WordGraph) -> None:
        self.position = position
        self.generator = generator = Generator(words, position.tile_set, position.layout)
        self.cells = generator.cells(position.board)
        self.rack = generator.tiles(position.rack)
        self.rows = generator.plays_to_keep(generator.lines(self.cells), self.rack)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> ScoredPlay:
        return _scored(self.generator, self.position, self.rows[index])

    def index(self, placements: Iterable[Placement]) -> int:
        """Where the play of these tiles is, or ValueError if it is not legal."""
        wanted = tuple(sorted(placements, key=lambda placement: placement.square))
        cells = self.generator.cells(dict(wanted))
        tiles = int.from_bytes(cells[cells > 0].tobytes(), "little")
        for index in np.flatnonzero(self.rows[:, TILES] == tiles).tolist():
            if self[index].placements == wanted:
                return int(index)
        raise ValueError("That is no legal play")

    @property
    def points(self) -> Array:
        return self.rows[:, SCORE]


def ranked(worth: Array) -> Iterator[int]:
    """The indexes of `worth` from the highest down; equals keep their order."""
    return map(int, np.argsort(-worth, kind="stable"))


def best_plays(position: Position, words: WordGraph, limit: int | None = None) -> list[ScoredPlay]:
    """The `limit` plays that score most, or all of them, best first."""
    plays = Plays(position, words)
    return [plays[index] for index in islice(ranked(plays.points), limit)]


def best_play(
    position: Position, words: WordGraph, keeping: Array = _KEEPING_NOTHING
) -> ScoredPlay | None:
    """A play that no other beats, found without listing the others.

    `keeping` is what to add to a play's points for each set of tiles that it could use, as
    `Judge.keeping` gives it.
    """
    if keeping.shape != _KEEPING_NOTHING.shape:  # The kernel checks no index.
        raise ValueError(f"`keeping` holds {len(_KEEPING_NOTHING)} numbers")
    if position.rack.count(BLANK) > MOST_BLANKS:
        plays = Plays(position, words)
        worth = plays.points + keeping[plays.rows[:, USED]]
        return plays[int(worth.argmax())] if len(plays) else None
    generator = Generator(words, position.tile_set, position.layout)
    lines, rack = generator.lines(generator.cells(position.board)), generator.tiles(position.rack)
    worth, rows = np.array([-np.inf]), np.zeros((1, PLAY_FIELDS), np.int64)
    generator.improve(lines[None], rack[None], keeping[None], _WHOLE_BOARD, worth, rows)
    return _scored(generator, position, rows[0]) if rows[0, USED] else None


def _scored(generator: Generator, position: Position, row: Array) -> ScoredPlay:
    kept = ~int(row[USED])
    return ScoredPlay(
        generator.placements(position.board, row),
        int(row[SCORE]),
        tuple(tile for slot, tile in enumerate(position.rack) if kept >> slot & 1),
    )
