"""Between the rules' values and the kernels' arrays."""

from functools import cache, cached_property, lru_cache

import numpy as np

from games.engine import bounded, kernels
from games.engine.anagrams import anagram_filter
from games.engine.kernels import BLANK_FLAG, BLANK_LETTER, EVERY_LINE, LINE, START, TILES, Array
from games.rules.board import SIZE, SQUARES, Board, Placement
from games.rules.layouts import Layout
from games.rules.scoring import BINGO
from games.rules.tiles import BLANK, RACK_SIZE, Rack, Tile, TileSet
from words.lexicon.graph import WordGraph

_WORK_FOR_A_CALL = 200
_WORK_FOR_A_LINE = 5
_WORK_FOR_A_JOB = 50

_ALL_STALE = np.array([EVERY_LINE])
_LINES = (
    *(SQUARES[row * SIZE : (row + 1) * SIZE] for row in range(SIZE)),
    *(SQUARES[column::SIZE] for column in range(SIZE)),
)


class Generator:
    """Finds plays for one dictionary, tile set and layout. It is not to be shared by threads."""

    def __init__(self, words: WordGraph, tile_set: TileSet, layout: Layout) -> None:
        if words.alphabet.letters != tile_set.letters:
            raise ValueError("The dictionary is spelled with another tile set")
        # A measure of the time spent that is the same on every machine. A play found counts 1.
        self.work = 0
        self._words = words
        self._letters = tile_set.letters
        self._index = {**words.alphabet.index, BLANK: BLANK_LETTER}
        self._graph = np.frombuffer(words.nodes, np.uint32).reshape(-1, 2)
        self._factors = _factors(layout)
        self.values = np.zeros(kernels.NO_TILE + 1, np.int32)
        self.values[: len(self._letters)] = list(tile_set.values.values())
        self._table = np.empty(kernels.TABLE_SIZE, np.int64)

    # Enough for nearly any rack. Memory that is never written to costs nothing.
    @cached_property
    def _growing(self) -> Array:
        return np.empty((1 << 18, kernels.WORD_FIELDS), np.int64)

    @cached_property
    def _plays(self) -> Array:
        return np.empty((1 << 17, kernels.PLAY_FIELDS), np.int64)

    @cached_property
    def _scratch(self) -> tuple[Array, Array, Array]:
        return bounded.scratch()

    def cells(self, board: Board) -> Array:
        cells = bytearray(SIZE * SIZE)
        for (row, column), tile in board.items():
            cells[row * SIZE + column] = self._index[tile.letter] + 1 + BLANK_FLAG * tile.blank
        return np.frombuffer(cells, np.uint8)

    def tiles(self, rack: Rack) -> Array:
        return np.array([self._index[tile] for tile in rack], np.uint8)

    def lines(self, cells: Array) -> Array:
        lines = np.empty((2 * SIZE, kernels.LINE_FIELDS, SIZE + 1), np.int32)
        self.survey(cells[None], _ALL_STALE, lines[None])
        return lines

    def survey(self, cells: Array, stale: Array, lines: Array) -> None:
        """Bring the `stale` lines of a stack of boards up to date."""
        kernels.survey(self._graph, self._factors, self.values, cells, stale, lines)

    def plays(self, lines: Array, rack: Array) -> Array:
        """Every play along `lines`, in memory that the next call writes over."""
        if len(rack) > RACK_SIZE:  # The kernel checks no index.
            raise ValueError(f"A rack holds at most {RACK_SIZE} tiles")
        while True:
            count = kernels.generate(
                self._graph,
                self.values,
                BINGO,
                lines,
                rack,
                self._table,
                self._growing,
                self._plays,
            )
            if count >= 0:
                self.work += count + _WORK_FOR_A_CALL + _WORK_FOR_A_LINE * len(lines)
                return self._plays[:count]
            self._growing = np.empty((4 * len(self._growing), kernels.WORD_FIELDS), np.int64)
            self._plays = np.empty((4 * len(self._plays), kernels.PLAY_FIELDS), np.int64)

    def plays_to_keep(self, lines: Array, rack: Array) -> Array:
        """As `plays`, but their memory is handed over, which costs less than a copy."""
        plays = self.plays(lines, rack)
        del self._plays
        return plays

    def improve(
        self, lines: Array, racks: Array, keeping: Array, jobs: Array, worth: Array, plays: Array
    ) -> None:
        """Put each job's best play in `plays` and `worth`, if it is worth more than what is there.

        A job names a board of the stack `lines`, a rack of `racks` and `keeping`, and the set of
        lines to search. No play found uses more than `bounded.MOST_BLANKS` blanks.
        """
        if racks.shape[1] > RACK_SIZE:
            raise ValueError(f"A rack holds at most {RACK_SIZE} tiles")
        self.work += bounded.find_best(
            self._graph,
            *anagram_filter(self._words),
            self.values,
            BINGO,
            lines,
            racks,
            keeping,
            jobs,
            *self._scratch,
            worth,
            plays,
        )
        self.work += _WORK_FOR_A_CALL + _WORK_FOR_A_JOB * len(jobs)

    def after(self, cells: Array, play: Array) -> Array:
        """The board once `play` is on it."""
        cells = cells.copy()
        kernels.place(cells[None], play[None], np.zeros(1, np.int64))
        return cells

    def placements(self, board: Board, play: Array) -> tuple[Placement, ...]:
        fields = play.tolist()
        squares = (at for at in _LINES[fields[LINE]][fields[START] :] if at not in board)
        cells = fields[TILES].to_bytes(RACK_SIZE, "little").rstrip(b"\0")
        return tuple(map(Placement, squares, map(_tiles(self._letters).__getitem__, cells)))


@cache
def _tiles(letters: tuple[str, ...]) -> dict[int, Tile]:
    """By cell."""
    return {
        index + 1 + BLANK_FLAG * blank: Tile(letter, blank)
        for index, letter in enumerate(letters)
        for blank in (False, True)
    }


@lru_cache(maxsize=64)
def _factors(layout: Layout) -> Array:
    bonuses = (layout[square] for square in SQUARES)
    return np.array([(bonus.letter_factor, bonus.word_factor) for bonus in bonuses], np.int32)
