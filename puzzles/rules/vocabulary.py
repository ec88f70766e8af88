"""A word list arranged to answer one question quickly: what can these tiles spell?"""

from collections.abc import Iterable
from typing import NamedTuple

from puzzles.rules.attempt import ONE_LETTER_WORDS, WORD_LENGTH
from puzzles.rules.scoring import LETTER_VALUES, word_points


def tile_bits(letters: Iterable[str]) -> int:
    """Letters as a number: 26 bits for first copies, the next 26 for second copies, and so on.

    A word fits some tiles when `tile_bits(word) & ~tile_bits(tiles)` is zero.
    """
    bits = 0
    for letter in letters:
        bit = 1 << (ord(letter) - ord("A"))
        while bits & bit:
            bit <<= 26
        bits |= bit
    return bits


def _is_tiles(text: str) -> bool:
    """Whether every character has a tile."""
    return set(text) <= LETTER_VALUES.keys()


class Entry(NamedTuple):
    word: str
    points: int
    bits: int


class Vocabulary:
    """Those of `words` that Wordif could accept, with A, I and O. Slow to make, so keep it."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = ONE_LETTER_WORDS.union(
            word for word in words if 1 < len(word) <= WORD_LENGTH and _is_tiles(word)
        )
        self._entries = sorted(
            (Entry(word, word_points(word), tile_bits(word)) for word in self.words),
            key=lambda entry: (-entry.points, entry.word),
        )

    def __contains__(self, word: object) -> bool:
        return word in self.words

    def playable(self, tiles: Iterable[str]) -> list[Entry]:
        """Every word that `tiles` can spell, highest scoring first."""
        absent = ~tile_bits(tiles)
        return [entry for entry in self._entries if not entry.bits & absent]
