"""The words that a rack can make, away from any board. Plain Python, so it needs no numba."""

import fnmatch
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.rules.scoring import BINGO
from games.rules.tiles import BLANK, RACK_SIZE, Rack, Tile, TileSet
from words.alphabets import WORD_LENGTHS, Word
from words.graph import WORD_ENDS, WordGraph

ANY_TILE = "?"
ANY_TILES = "*"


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
    bingo: bool

    @property
    def text(self) -> str:
        return "".join(found.tile.letter for found in self.tiles)


def find_words(query: Query, words: WordGraph, tile_set: TileSet) -> list[FoundWord]:
    """Each word once, with as few blanks as will do, in the order of the alphabet."""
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


# A word is matched as text with one character to a tile, from a range that means nothing in a glob.
_FIRST_CODE = 0x100


def _reachable(query: Query, words: WordGraph) -> list[str]:
    """The words that the rack and the board letters can spell between them."""
    nodes, index = words.nodes, words.alphabet.index
    counts = [0] * len(index)
    for letter in (*query.rack, *query.board_letters):
        if letter != BLANK:
            counts[index[letter]] += 1
    longest = min(query.length or WORD_LENGTHS[-1], WORD_LENGTHS[-1])
    found = []

    def walk(node: int, word: str, held: int, blanks: int) -> None:
        mask, first = nodes[2 * node], nodes[2 * node + 1]
        if mask >= WORD_ENDS:
            mask -= WORD_ENDS
            if len(word) in WORD_LENGTHS:
                found.append(word)
        options = (mask if blanks else mask & held) if len(word) < longest else 0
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

    held = sum(1 << letter for letter, count in enumerate(counts) if count)
    walk(0, "", held, query.rack.count(BLANK))
    return found


def _spell(word: Word, query: Query, tile_set: TileSet) -> FoundWord | None:
    tiles = list(_sources(word, query))
    if query.board_letters and not any(found.on_board for found in tiles):
        at = next((at for at, letter in enumerate(word) if letter in query.board_letters), None)
        if at is None:
            return None
        tiles[at] = FoundTile(Tile(word[at]), on_board=True)
    played = sum(not found.on_board for found in tiles)
    if not played:
        if BLANK not in query.rack:
            return None
        at = min(range(len(word)), key=lambda at: tile_set.values[word[at]])
        tiles[at] = FoundTile(Tile(word[at], blank=True), on_board=False)
    bingo = played == RACK_SIZE
    points = tile_set.rack_value(found.tile.on_rack for found in tiles) + BINGO * bingo
    return FoundWord(tuple(tiles), points, bingo)


def _sources(word: Word, query: Query) -> Iterator[FoundTile]:
    """Each letter from the rack if it can be, else from the board, else a blank."""
    rack, board = list(query.rack), list(query.board_letters)
    for letter in word:
        source = rack if letter in rack else board if letter in board else None
        if source is not None:
            source.remove(letter)
        yield FoundTile(Tile(letter, blank=source is None), on_board=source is board)
