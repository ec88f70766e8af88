"""Measures a list against the forms that people write most, and says why each gap is one."""

from collections.abc import Iterator, Mapping
from itertools import islice

from scripts.wordlists.checkers import checker
from scripts.wordlists.debian import Packages
from scripts.wordlists.outsiders import is_abbreviation, is_foreign, is_name
from scripts.wordlists.usage import frequencies
from words.lexicon.alphabets import WORD_LENGTHS
from words.lexicon.graph import WordGraph

COMMONEST = 30_000
HELD = "held"
VERDICTS = (HELD, "name", "abbreviation", "foreign", "misspelt", "by rule", "judged")
_LONGEST_ABBREVIATION = 3


def verdicts(
    packages: Packages, words: WordGraph, wider: WordGraph | None = None
) -> Iterator[tuple[str, str]]:
    """Each of the commonest forms that the tiles can spell, with one of VERDICTS.

    What a `wider` list of the same language holds is left out by rule.
    """
    alphabet, language = words.alphabet, words.alphabet.language
    shares, takes = frequencies(language), checker(packages, language).takes

    def is_slip(form: str) -> bool:
        """Whether one letter more or less, or two swapped, makes a far commoner word."""
        cuts = [(form[:at], form[at:]) for at in range(len(form) + 1)]
        near = {start + end[1:] for start, end in cuts}
        near |= {start + end[1::-1] + end[2:] for start, end in cuts}
        near |= {start + more.lower() + end for start, end in cuts for more in alphabet.letters}
        return any(
            shares.get(text, 0) > 5 * shares[form] and (alphabet.spell(text) or ()) in words
            for text in near
        )

    def reason(form: str) -> str:
        needs_capital = language != "de" and takes(form.title()) and not takes(form)
        if needs_capital or is_name(packages, form):
            return "name"
        if is_abbreviation(packages, form) or len(form) <= _LONGEST_ABBREVIATION:
            return "abbreviation"
        if language == "es" and takes(form):  # a joined pronoun
            return "by rule"
        if is_foreign(language, form):
            return "foreign"
        return "misspelt" if is_slip(form) else "judged"

    for form in islice(shares, COMMONEST):
        if form.isalpha() and (word := alphabet.spell(form)) and len(word) in WORD_LENGTHS:
            if word in words:
                yield form, HELD
            else:
                yield form, "by rule" if wider and word in wider else reason(form)


def share_of_text(language: str, found: Mapping[str, str]) -> float:
    """The share that is held, with each form counted as often as it is written."""
    shares = frequencies(language)
    held = sum(shares[form] for form in found if found[form] == HELD)
    return held / sum(shares[form] for form in found)
