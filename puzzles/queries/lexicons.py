"""The word lists that puzzles are made from and judged by, kept once for each process."""

import hashlib
from dataclasses import dataclass
from functools import cache, lru_cache

from puzzles.models import Puzzle
from puzzles.rules.attempt import WORD_LENGTH
from puzzles.rules.fairness import Lexicon, is_inflected
from puzzles.rules.languages import ENGLISH, LANGUAGES, Language
from puzzles.rules.vocabulary import Vocabulary
from words.lexicon.base_forms import base_form
from words.lexicon.commonness import common_words
from words.queries.blocklist import blocked_words
from words.queries.editions import current_edition, graph_of

_EVERYDAY = 20  # on the scale of `commonness`


@dataclass(frozen=True, slots=True)
class Standard:
    """Everything that a puzzle's verdict depends on. Cheap to read, unlike its lexicon."""

    language: Language
    edition_id: int
    also_in_id: int | None
    blocked: frozenset[str]

    @property
    def lexicon(self) -> Lexicon:
        return _build(self)

    @property
    def digest(self) -> str:
        example = self.language.example["answer"]
        parts = [str(self.edition_id), str(self.also_in_id), example, *sorted(self.blocked)]
        return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


def current_standard(language: Language) -> Standard:
    return _standard(language, current_edition(language.dictionary).pk)


def lexicon_for(puzzle: Puzzle) -> Lexicon:
    """The words of the puzzle's own edition, under today's blocklist."""
    return _standard(puzzle.played_in, puzzle.edition_id).lexicon


def _standard(language: Language, edition_id: int) -> Standard:
    also_in_id = current_edition(language.also_in).pk if language.also_in else None
    return Standard(language, edition_id, also_in_id, blocked_words(language.code))


@lru_cache(maxsize=3 * len(LANGUAGES))
def _build(standard: Standard) -> Lexicon:
    language, blocked = standard.language, standard.blocked
    valid = Vocabulary(language, _short_words(standard.edition_id))
    familiar = common_words(language.code, language.common_size)
    # Each shipped answer was read and found well known and plain, whatever the tables make of it.
    known = (valid.words & familiar.union(language.answers)) - blocked
    if language is ENGLISH:
        # Its sizes go by headword. People who know ORAL and CROC do not think of ORALS and CROCS.
        everyday = common_words(language.code, _EVERYDAY)
        known = frozenset(w for w in known if w in everyday or not is_inflected(w, familiar))
    common, shipped = Vocabulary(language, known), frozenset(language.answers)

    @cache  # word by word, as asking the table about every word would take seconds
    def inflected(word: str) -> bool:
        if language is ENGLISH:
            return is_inflected(word, common)
        return word not in shipped and base_form(language.code, word) is not None

    also_in = _short_words(standard.also_in_id) if standard.also_in_id else frozenset()
    return Lexicon(valid, common, inflected, also_in, blocked)


def _short_words(edition_id: int) -> frozenset[str]:
    return frozenset(map("".join, graph_of(edition_id).words(longest=WORD_LENGTH)))
