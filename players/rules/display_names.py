"""A name in any script, made fit to show. It is not unique, so it never appears by itself."""

import unicodedata
from enum import StrEnum
from itertools import groupby

from core.refusals import Illegal

MAX_LENGTH = 40
_MOST_MARKS = 5  # on one letter, as Burmese and Tibetan need
_JOINERS = "\u200c\u200d"
_SELECTORS = frozenset(
    map(chr, [*range(0x180B, 0x180E), 0x180F, *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)])
)
# Unicode files these under letters, marks and symbols, but they draw nothing.
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159"


class Flaw(StrEnum):
    TOO_LONG = "display_name_too_long"
    AT_SIGN = "display_name_at_sign"
    NO_LETTER = "display_name_no_letter"
    UNKNOWN_CHARACTER = "display_name_unknown_character"
    PILED_MARKS = "display_name_piled_marks"


def tidy(typed: str) -> str:
    """The name as it is stored, which is empty for none. Raises `Illegal` with a `Flaw`.

    What cannot be seen is dropped, not refused: it comes along when a name is pasted.
    """
    if len(typed) > 10 * MAX_LENGTH:
        raise Illegal(Flaw.TOO_LONG)
    words = (_visible(word) for word in typed.split())
    name = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    kinds = [unicodedata.category(character) for character in name]
    if len(name) > MAX_LENGTH:
        raise Illegal(Flaw.TOO_LONG)
    if "@" in unicodedata.normalize("NFKC", name):
        raise Illegal(Flaw.AT_SIGN)
    if {"Cn", "Co", "Cs"} & set(kinds):
        raise Illegal(Flaw.UNKNOWN_CHARACTER)
    if typed.strip() and not any(character.isalnum() for character in name):
        raise Illegal(Flaw.NO_LETTER)
    runs = groupby(kinds, lambda kind: kind[0] == "M" or kind == "Cf")
    if any(marks and len(list(run)) > _MOST_MARKS for marks, run in runs):
        raise Illegal(Flaw.PILED_MARKS)
    return name


def _visible(word: str) -> str:
    kept = ""
    for character in word:
        if character in _JOINERS or character in _SELECTORS:
            # Persian, Sinhala, Japanese and emoji are spelled with these, one at a time.
            spent = _JOINERS if character in _JOINERS else {*_JOINERS, *_SELECTORS}
            if kept and not kept[-1].isascii() and kept[-1] not in spent:
                kept += character
        elif character not in _BLANKS and unicodedata.category(character) not in ("Cc", "Cf"):
            kept += character
    return kept.rstrip(_JOINERS)
