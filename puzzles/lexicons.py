"""The word lists that puzzles are made from and judged by, kept once for each process."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache

from puzzles.rules.attempt import WORD_LENGTH
from puzzles.rules.fairness import Lexicon, is_inflected
from puzzles.rules.vocabulary import Vocabulary
from words.blocklist import blocked_words
from words.commonness import common_english
from words.editions import current_edition, graph_of

DICTIONARY = "en-intl"
_AMERICAN = "en-us"
_EVERYDAY, _FAMILIAR = 20, 35  # SCOWL's sizes


@dataclass(frozen=True, slots=True)
class Standard:
    """Everything that a puzzle's verdict depends on. Cheap to read, unlike its lexicon."""

    edition_id: int
    american_id: int
    blocked: frozenset[str]

    @property
    def lexicon(self) -> Lexicon:
        return _build(self.edition_id, self.american_id, self.blocked)

    @property
    def digest(self) -> str:
        parts = [str(self.edition_id), str(self.american_id), *sorted(self.blocked)]
        return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


def current_standard() -> Standard:
    return _standard(current_edition(DICTIONARY).pk)


def lexicon_for(edition_id: int) -> Lexicon:
    """The words of one edition of the dictionary, under today's blocklist."""
    return _standard(edition_id).lexicon


def _standard(edition_id: int) -> Standard:
    return Standard(edition_id, current_edition(_AMERICAN).pk, blocked_words("en"))


@lru_cache(maxsize=4)
def _build(edition_id: int, american_id: int, blocked: frozenset[str]) -> Lexicon:
    valid = Vocabulary(_short_words(edition_id))
    everyday, familiar = common_english(_EVERYDAY), common_english(_FAMILIAR)
    # People who know ORAL and CROC still do not think of ORALS and CROCS.
    common = Vocabulary(
        word
        for word in (valid.words & familiar) - blocked
        if word in everyday or not is_inflected(word, familiar)
    )
    return Lexicon(valid, common, _short_words(american_id), blocked)


def _short_words(edition_id: int) -> frozenset[str]:
    return frozenset(map("".join, graph_of(edition_id).words(longest=WORD_LENGTH)))
