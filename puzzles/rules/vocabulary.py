"""A word list arranged to answer one question quickly: what can these tiles spell?"""

from collections.abc import Iterable
from typing import NamedTuple

from puzzles.rules.attempt import WORD_LENGTH
from puzzles.rules.languages import Language


class Entry(NamedTuple):
    word: str
    points: int
    bits: int


class Vocabulary:
    """Those of `words` that Wordif could accept, and its one-letter words. Slow to make."""

    def __init__(self, language: Language, words: Iterable[str]) -> None:
        self.language = language
        self.words = frozenset(language.one_letter_words).union(
            word for word in words if 1 < len(word) <= WORD_LENGTH and language.has_tiles_for(word)
        )
        self._entries = sorted(
            (Entry(word, language.points(word), language.bits(word)) for word in self.words),
            key=lambda entry: (-entry.points, entry.word),
        )

    def __contains__(self, word: object) -> bool:
        return word in self.words

    def playable(self, tiles: Iterable[str]) -> list[Entry]:
        """Every word that `tiles` can spell, highest scoring first."""
        absent = ~self.language.bits(tiles)
        return [entry for entry in self._entries if not entry.bits & absent]
