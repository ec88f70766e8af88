"""What differs from one language's Wordif to another's. Each folder of puzzles/data/ gives one."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypedDict

from puzzles.rules.scoring import LETTER_VALUES
from words.lexicon.alphabets import ALPHABETS, Alphabet

_DATA = Path(__file__).parents[1] / "data"


class Example(TypedDict):
    """A puzzle to learn on, which is nearly solved."""

    grid: str
    answer: str
    played: list[list[str]]  # each word so far, with the letter that it placed
    suggested: list[str]
    miss: str  # a word with no gold, for the rules page


@dataclass(frozen=True, eq=False)
class Language:
    """docs/hosts/curation.md explains the fields, which are the keys of language.toml."""

    code: str
    name: str = field(repr=False)
    dictionary: str = field(repr=False)
    vowels: str = field(repr=False)
    one_letter_words: str = field(repr=False)
    common_size: int = field(repr=False)
    minimums: Mapping[str, int] = field(repr=False)
    example: Example = field(repr=False)
    also_in: str = field(default="", repr=False)
    never_drawn: str = field(default="", repr=False)
    extra_values: Mapping[str, int] = field(default_factory=dict, repr=False)

    @property
    def alphabet(self) -> Alphabet:
        return ALPHABETS[self.code]

    @cached_property
    def letters(self) -> str:
        """Those that its dictionary uses, in order. Wordif has no tile of two characters."""
        return "".join(dict.fromkeys("".join(self.alphabet.letters)))

    @cached_property
    def values(self) -> Mapping[str, int]:
        known = {**LETTER_VALUES, **self.extra_values}
        return {letter: known[letter] for letter in self.letters}

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """The pool as it is shipped."""
        lines = (_DATA / self.code / "answers.txt").read_text("utf-8").splitlines()
        return tuple(line for line in lines if line and not line.startswith("#"))

    @property
    def title(self) -> str:
        return "Wordif" if self is ENGLISH else f"Wordif {self.name}"

    def spell(self, text: str) -> str:
        """Typed text in this language's letters, or nothing if they cannot spell it."""
        return "".join(self.alphabet.spell(text) or ())

    def has_tiles_for(self, word: str) -> bool:
        return self.values.keys() >= set(word)

    def points(self, word: str) -> int:
        return sum(map(self.values.__getitem__, word))

    def bits(self, letters: Iterable[str]) -> int:
        """Letters as a number: a bit for each first copy, above them the second copies, and so on.

        A word fits some tiles when `bits(word) & ~bits(tiles)` is zero.
        """
        bits, alphabet = 0, self.letters
        for letter in letters:
            bit = 1 << alphabet.index(letter)
            while bits & bit:
                bit <<= len(alphabet)
            bits |= bit
        return bits


_FOUND = {
    path.parent.name: Language(path.parent.name, **tomllib.loads(path.read_text("utf-8")))
    for path in sorted(_DATA.glob("*/language.toml"))
}
ENGLISH = _FOUND["en"]
# By code, in the order in which they are offered.
LANGUAGES: Mapping[str, Language] = {ENGLISH.code: ENGLISH} | _FOUND
