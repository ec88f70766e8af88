"""Vowels, consonants and blanks, as each language counts them."""

from collections.abc import Mapping
from typing import NamedTuple

from games.rules.tiles import BLANK

# By the tile set's language. They differ over Y.
VOWELS: Mapping[str, frozenset[str]] = {
    "en": frozenset("AEIOU"),
    "nl": frozenset("AEIOU"),
    "sv": frozenset("AEIOUYÅÄÖ"),
    "nb": frozenset("AEIOUYÆØÅ"),
    "da": frozenset("AEIOUYÆØÅ"),
    "de": frozenset("AEIOUYÄÖÜ"),
    "fr": frozenset("AEIOUY"),
    "es": frozenset("AEIOU"),
    "pt": frozenset("AEIOU"),
    "fi": frozenset("AEIOUYÄÖ"),
}


class Balance(NamedTuple):
    vowels: int
    consonants: int
    blanks: int


def balance_of(counts: Mapping[str, int], language: str) -> Balance:
    """How many tiles are of each kind, given how many there are of each letter."""
    vowels, blanks = sum(counts.get(letter, 0) for letter in VOWELS[language]), counts.get(BLANK, 0)
    return Balance(vowels, sum(counts.values()) - vowels - blanks, blanks)
