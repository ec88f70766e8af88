"""The words that a rack can make, away from any board. Plain Python, so it needs no numba."""

import fnmatch
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import count, takewhile
from typing import NamedTuple

from games.rules.scoring import BINGO
from games.rules.tiles import BLANK, RACK_SIZE, Rack, Tile, TileSet
from words.alphabets import WORD_LENGTHS, Word
from words.graph import WORD_ENDS, WordGraph

ANY_TILE = "?"
ANY_TILES = "*"

# A rack by itself needs far fewer. Two blanks and a row of board letters can need a million.
_MOST_STEPS = 100_000

# A word is matched as text with one character to a tile, from a range that means nothing in a glob.
_FIRST_CODE = 0x100


class TooBroad(Exception):
    """The search was given up after _MOST_STEPS."""


@dataclass(frozen=True, slots=True)
class Query:
    """A word uses at least one rack tile, and at least one of the board letters if there are any.

    The other fields only narrow the search: they bring no letters of their own.
    """

    rack: Rack
    board_letters: Word = ()
    pattern: Word = ()  # letters, ANY_TILE and ANY_TILES
    start: Word = ()
    end: Word = ()
    length: int | None = None


class FoundTile(NamedTuple):
    tile: Tile
    on_board: bool


@dataclass(frozen=True, slots=True)
class FoundWord:
    tiles: tuple[FoundTile, ...]
    points: int  # with no bonus squares

    @property
    def text(self) -> str:
        return "".join(found.tile.letter for found in self.tiles)


def find_words(query: Query, words: WordGraph, tile_set: TileSet) -> list[FoundWord]:
    """Each word once, with as few blanks as will do, in alphabetical order; or `TooBroad`."""
    index, letters = words.alphabet.index, words.alphabet.letters

    def glob(*parts: str) -> re.Pattern[str]:
        text = "".join(chr(_FIRST_CODE + index[it]) if it in index else it for it in parts)
        return re.compile(fnmatch.translate(text))

    shapes = [glob(*query.start, ANY_TILES), glob(ANY_TILES, *query.end)]
    if query.pattern:
        shapes.append(glob(*query.pattern))
    if query.length:
        shapes.append(glob(ANY_TILE * query.length))
    spelled = (
        _spell(tuple(letters[ord(code) - _FIRST_CODE] for code in codes), query, tile_set)
        for codes in _reachable(query, words)
        if all(shape.match(codes) for shape in shapes)
    )
    return [word for word in spelled if word]


def _reachable(query: Query, words: WordGraph) -> list[str]:
    """The words that the rack and the board letters can spell between them."""
    nodes, index = words.nodes, words.alphabet.index
    counts = [0] * len(index)
    for letter in (*query.rack, *query.board_letters):
        if letter != BLANK:
            counts[index[letter]] += 1
    allowed = _allowed_by_place(query, index)
    found, steps = [], count(1)

    def walk(node: int, word: str, held: int, blanks: int) -> None:
        if next(steps) > _MOST_STEPS:
            raise TooBroad
        mask, first = nodes[2 * node], nodes[2 * node + 1]
        if mask >= WORD_ENDS:
            mask -= WORD_ENDS
            if len(word) in WORD_LENGTHS:
                found.append(word)
        options = (mask if blanks else mask & held) & allowed[len(word)]
        while options:
            bit = options & -options
            options ^= bit
            letter = bit.bit_length() - 1
            child, longer = first + (mask & (bit - 1)).bit_count(), word + chr(_FIRST_CODE + letter)
            if held & bit:
                counts[letter] -= 1
                walk(child, longer, held if counts[letter] else held ^ bit, blanks)
                counts[letter] += 1
            else:
                walk(child, longer, held, blanks - 1)

    held = sum(1 << letter for letter, number in enumerate(counts) if number)
    walk(0, "", held, query.rack.count(BLANK))
    return found


def _allowed_by_place(query: Query, index: Mapping[str, int]) -> list[int]:
    """The letters that may follow a word of each length, as far as the query fixes them."""
    longest = min(query.length or WORD_LENGTHS[-1], WORD_LENGTHS[-1])
    fixed = tuple(takewhile(ANY_TILES.__ne__, query.pattern))
    if query.pattern and fixed == query.pattern:
        longest = min(longest, len(fixed))
    allowed = [~0] * longest + [0]
    for beginning in (query.start, fixed):
        for place, letter in enumerate(beginning[:longest]):
            if letter != ANY_TILE:
                allowed[place] &= 1 << index[letter]
    return allowed


def _spell(word: Word, query: Query, tile_set: TileSet) -> FoundWord | None:
    """Each letter comes from the rack if it can, else from the board, else it is a blank."""
    rack, board = list(query.rack), list(query.board_letters)
    tiles, points = [], 0
    for letter in word:
        source = rack if letter in rack else board if letter in board else None
        if source is not None:
            source.remove(letter)
            points += tile_set.values[letter]
        tiles.append(_found_tile(letter, source is None, source is board))
    played = len(word) - (len(query.board_letters) - len(board))
    if query.board_letters and played == len(word):
        at = next((at for at, letter in enumerate(word) if letter in board), None)
        if at is None:
            return None
        tiles[at] = _found_tile(word[at], False, True)
        played -= 1
    elif not played:
        if BLANK not in rack:
            return None
        at = min(range(len(word)), key=lambda at: tile_set.values[word[at]])
        tiles[at] = _found_tile(word[at], True, False)
        points -= tile_set.values[word[at]]
    return FoundWord(tuple(tiles), points + BINGO * (played == RACK_SIZE))


@cache
def _found_tile(letter: str, blank: bool, on_board: bool) -> FoundTile:
    return FoundTile(Tile(letter, blank), on_board)
