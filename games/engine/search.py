"""The words that a rack can make, away from any board. Plain Python, so it needs no numba."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count, islice, takewhile
from typing import NamedTuple

from games.rules.scoring import BINGO
from games.rules.tiles import BLANK, RACK_SIZE, Rack, Tile, TileSet
from words.lexicon.alphabets import WORD_LENGTHS, Word
from words.lexicon.graph import WORD_ENDS, WordGraph

ANY_TILE = "?"
ANY_TILES = "*"

# Each is a unit of work, about a tenth of a second. Most searches take less than one, but two
# blanks and a row of board letters can take dozens.
_STEPS_A_UNIT = 50_000
_SPELLINGS_A_UNIT = 5_000
_MATCHES_A_UNIT = 15_000

_MOST_MATCHES = 100_000

# A word is matched as text with one character to a tile, from a range that means nothing in a
# regular expression and takes one byte.
_FIRST_CODE = 0xC0


class TooBroad(Exception):
    """A search with no rack was given up after _MOST_MATCHES."""


@dataclass(frozen=True, slots=True)
class Query:
    """A word uses at least one rack tile, and at least one of the board letters if there are any.

    The other fields only narrow the search: they bring no letters of their own. With no rack,
    every word that fits them is found, at the plain value of its tiles.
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


def find_words(
    query: Query, words: WordGraph, tile_set: TileSet, pay: Callable[[int], None] = lambda _: None
) -> list[FoundWord]:
    """Each word once, laid for its highest score, in alphabetical order; or `TooBroad`.

    A search can take seconds. It tells `pay` of its units of work as it goes, which may raise.
    """
    letters = {chr(_FIRST_CODE + at): letter for at, letter in enumerate(words.alphabet.letters)}
    shape = _shape(query, words.alphabet.index)
    if query.rack:
        listing = "".join(f"\n{codes}" for codes in _reachable(query, words, pay))
        fitting = shape.findall(listing)
        pay(len(fitting) // _SPELLINGS_A_UNIT)
        spelled = (
            _spell(tuple(map(letters.__getitem__, codes)), query, tile_set) for codes in fitting
        )
        return [word for word in spelled if word]
    matches = [match[1] for match in islice(shape.finditer(_listing(words)), _MOST_MATCHES + 1)]
    pay(len(matches) // _MATCHES_A_UNIT)
    if len(matches) > _MOST_MATCHES:
        raise TooBroad
    tiles = {code: _found_tile(letter, False, False) for code, letter in letters.items()}
    values = {code: tile_set.values[letter] for code, letter in letters.items()}
    return [
        FoundWord(tuple(map(tiles.__getitem__, codes)), sum(map(values.__getitem__, codes)))
        for codes in matches
    ]


def _shape(query: Query, index: Mapping[str, int]) -> re.Pattern[str]:
    """Finds the words that fit, in a text where each follows a line break."""

    def fits(*parts: str) -> str:
        text = "".join(chr(_FIRST_CODE + index[it]) if it in index else it for it in parts)
        first, *rest = text.replace(ANY_TILE, ".").split(ANY_TILES)
        # A middle part's first place is as good as any, and trying no other keeps many stars quick.
        middle = "".join(f"(?>.*?{part})" for part in rest[:-1])
        return f"(?={first}{middle}.*{rest[-1]}$)" if rest else f"(?={first}$)"

    shapes = fits(*query.start, ANY_TILES) + fits(ANY_TILES, *query.end)
    if query.pattern:
        shapes += fits(*query.pattern)
    if query.length:
        shapes += fits(ANY_TILE * query.length)
    return re.compile(f"\n{shapes}(.{{{WORD_LENGTHS[0]},{WORD_LENGTHS[-1]}}})$", re.MULTILINE)


@lru_cache(maxsize=3)
def _listing(words: WordGraph) -> str:
    """Every word, each after a line break. An ending that words share is worked out once."""
    nodes = words.nodes

    @cache
    def endings(mask: int, child: int) -> str:
        parts = ["\n"] if mask >= WORD_ENDS else []
        mask &= ~WORD_ENDS
        while mask:
            bit = mask & -mask
            below = endings(nodes[2 * child], nodes[2 * child + 1])
            parts.append(below.replace("\n", "\n" + chr(_FIRST_CODE + bit.bit_length() - 1)))
            mask, child = mask ^ bit, child + 1
        return "".join(parts)

    listing = endings(nodes[0], nodes[1])
    endings.cache_clear()  # It refers to itself, so it would wait for the garbage collector.
    return listing


def _reachable(query: Query, words: WordGraph, pay: Callable[[int], None]) -> list[str]:
    """The words that the rack and the board letters can spell between them."""
    nodes, index = words.nodes, words.alphabet.index
    counts = [0] * len(index)
    for letter in (*query.rack, *query.board_letters):
        if letter != BLANK:
            counts[index[letter]] += 1
    allowed = _allowed_by_place(query, index)
    found, steps = [], count(1)

    def walk(node: int, word: str, held: int, blanks: int) -> None:
        if not next(steps) % _STEPS_A_UNIT:
            pay(1)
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
    """Each letter comes from the rack if it can, else from the board, else it is a blank.

    A spare blank stands in for a board letter only to make a play at all, or a bingo.
    """
    rack, board, values = list(query.rack), list(query.board_letters), tile_set.values
    on_board, blanks = [], []
    for at, letter in enumerate(word):
        if letter in rack:
            rack.remove(letter)
        elif letter in board:
            board.remove(letter)
            on_board.append(at)
        else:
            rack.remove(BLANK)
            blanks.append(at)
    if query.board_letters and not on_board:
        on_board = [at for at, letter in enumerate(word) if letter in board][:1]
        if not on_board:
            return None
    elif len(query.rack) == RACK_SIZE and len(rack) == rack.count(BLANK) < len(on_board):
        on_board.sort(key=lambda at: values[word[at]])
        blanks += [on_board.pop(0) for _ in rack]
    elif len(on_board) == len(word):
        if BLANK not in rack:
            return None
        on_board.sort(key=lambda at: values[word[at]])
        blanks.append(on_board.pop(0))
    tiles = [_found_tile(letter, at in blanks, at in on_board) for at, letter in enumerate(word)]
    points = sum([values[letter] for at, letter in enumerate(word) if at not in blanks])
    return FoundWord(tuple(tiles), points + BINGO * (len(word) - len(on_board) == RACK_SIZE))


@cache
def _found_tile(letter: str, blank: bool, on_board: bool) -> FoundTile:
    return FoundTile(Tile(letter, blank), on_board)
