"""Every legal play in a position, with its score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from games.engine.generator import Generator
from games.engine.kernels import SCORE, TILES, USED, Array
from games.engine.position import Position
from games.rules.board import Placement
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS, Rack
from words.alphabets import ALPHABETS
from words.graph import WordGraph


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
        self.rows = generator.plays(generator.lines(self.cells), self.rack).copy()

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> ScoredPlay:
        row = self.rows[index]
        kept = ~int(row[USED])
        return ScoredPlay(
            self.generator.placements(self.position.board, row),
            int(row[SCORE]),
            tuple(tile for slot, tile in enumerate(self.position.rack) if kept >> slot & 1),
        )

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


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, ahead of the first real position."""
    words = WordGraph.build(ALPHABETS["en"], ["AT"])
    plays = Plays(Position(TILE_SETS["en"], STANDARD, {}, ("A", "T")), words)
    plays.generator.after(plays.cells, plays.rows[0])
