"""Our own decisions about words, from judged/CODE.toml. They are all model-labelled."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from words.lexicon.alphabets import WORD_LENGTHS, Alphabet, Word

_FOLDER = Path(__file__).parent / "judged"
_VOWELS = frozenset("AEIOUYÅÄÆÖØÜ")


def listed(code: str, key: str) -> set[str]:
    """The words under `key`: a string of them, or a table of such strings named for reasons."""
    entry = tomllib.loads((_FOLDER / f"{code}.toml").read_text("utf-8")).get(key, "")
    return set((entry if isinstance(entry, str) else " ".join(entry.values())).split())


def _with_endings(entry: str) -> list[str]:
    """app+s+je stands for app, apps and appje."""
    stem, *endings = entry.split("+")
    return [stem, *(stem + ending for ending in endings)]


@dataclass(frozen=True)
class Judgements:
    added: set[str]  # with the only two-tile words, whatever the source says
    removed: set[str]  # as the source spells them, so that cód goes and cod may stay
    offensive: set[str]  # regular expressions, each for whole words

    @classmethod
    def read(cls, *codes: str) -> "Judgements":
        def together(key: str) -> set[str]:
            return {word for code in codes for word in listed(code, key)}

        added = together("two_letter").union(*map(_with_endings, together("add")))
        return cls(added, together("remove"), together("offensive"))

    def apply(self, alphabet: Alphabet, entries: Iterable[str]) -> set[Word]:
        """The words of the finished list, given the source's entries."""
        spelled = (alphabet.spell(entry) for entry in entries if entry not in self.removed)
        words = {word for word in spelled if word and len(word) > 2 and len(word) in WORD_LENGTHS}
        if alphabet.language != "en":
            # Nearly all are abbreviations. SCOWL keeps its own apart, and has CWM and NTH.
            words = {word for word in words if not _VOWELS.isdisjoint(word)}
        for text in self.added:
            if not (word := alphabet.spell(text)) or len(word) not in WORD_LENGTHS:
                raise SystemExit(f"judged/: {text} cannot be played in {alphabet.language}.")
            words.add(word)
        return words

    def offensive_among(self, words: set[Word]) -> list[str]:
        pattern = re.compile("|".join(self.offensive), re.IGNORECASE)
        return sorted(filter(pattern.fullmatch, map("".join, words)))
