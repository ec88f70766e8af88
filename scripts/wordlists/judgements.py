"""Our own decisions about words, from judged/CODE.toml. They are all model-labelled."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from words.alphabets import WORD_LENGTHS, Alphabet, Word

_FOLDER = Path(__file__).parent / "judged"


@dataclass(frozen=True)
class Judgements:
    two_letter: frozenset[str]  # the only two-tile words, whatever the source says
    added: frozenset[str]
    removed: frozenset[str]
    offensive: tuple[str, ...]  # regular expressions, each for whole words

    @classmethod
    def read(cls, *codes: str) -> "Judgements":
        """The files of `codes` together. A word that a later file adds is no longer removed."""
        two_letter: set[str] = set()
        added: set[str] = set()
        removed: set[str] = set()
        offensive: list[str] = []
        for code in codes:
            file = tomllib.loads((_FOLDER / f"{code}.toml").read_text("utf-8"))
            two_letter |= _words(file["two_letter"])
            added |= _words(file.get("add", {}))
            removed = removed - _words(file.get("add", {})) | _words(file.get("remove", {}))
            offensive += file.get("offensive", "").split()
        return cls(frozenset(two_letter), frozenset(added), frozenset(removed), tuple(offensive))

    def apply(self, alphabet: Alphabet, words: set[Word]) -> set[Word]:
        kept = {word for word in words if len(word) > 2 and len(word) in WORD_LENGTHS}
        kept |= _spelled(alphabet, self.two_letter | self.added)
        return kept - _spelled(alphabet, self.removed)

    def offensive_among(self, words: set[Word]) -> list[str]:
        pattern = re.compile("|".join(self.offensive), re.IGNORECASE)
        return sorted(filter(pattern.fullmatch, map("".join, words)))


def _words(entry: str | dict[str, str]) -> set[str]:
    """The words of a string, or of a table whose keys give the reasons."""
    return set((entry if isinstance(entry, str) else " ".join(entry.values())).split())


def _spelled(alphabet: Alphabet, texts: frozenset[str]) -> set[Word]:
    words = set()
    for text in texts:
        if not (word := alphabet.spell(text)):
            raise SystemExit(f"judged/: {text} cannot be spelled in {alphabet.language}.")
        words.add(word)
    return words
