"""Words that people write and the sources lack. No one witness admits a word."""

import re
from collections.abc import Iterator

from scripts.wordlists import german
from scripts.wordlists.checkers import checker
from scripts.wordlists.debian import Packages
from scripts.wordlists.outsiders import is_name
from scripts.wordlists.usage import frequencies, lemmas
from words.lexicon.alphabets import WORD_LENGTHS

# A shorter compound is too often an accident: the spell checkers join almost anything.
_LENGTHS = range(7, WORD_LENGTHS.stop)
_SPANISH_DERIVED = re.compile(r".*(mente|ísim[oa]s?|it[oa]s?)")


def written_words(packages: Packages, language: str, entries: set[str]) -> Iterator[str]:
    """Compounds and derived words that simplemma knows, and that pass their language's own test."""
    known, have = lemmas(language), set(map(str.casefold, entries))

    def is_regular(text: str) -> bool:
        if language == "nb":  # simplemma's Norwegian is newer than the spell checker
            return True
        if language == "es":
            # An unknown form of a known word is mostly a slip, or has a pronoun joined on.
            return known[text] not in have or bool(_SPANISH_DERIVED.fullmatch(text))
        if language == "de" and german.is_separable_verb(text, known[text], entries):
            return True
        if language == "de" and german.is_like_a_place(known[text]):
            return False
        return checker(packages, language).takes(text)

    if language in {"nl", "sv", "nb", "da", "de", "es"}:
        # wordfreq's Danish stops at 30,000 forms, so the other two witnesses must do.
        for form in filter(str.islower, known) if language == "da" else frequencies(language):
            if form not in have and len(form) in _LENGTHS and form.isalpha():
                texts = (form, form.title()) if language == "de" else (form,)
                regular = any(text in known and is_regular(text) for text in texts)
                # A name turns up in English text too, and a native compound hardly ever.
                if regular and not is_name(packages, form) and form not in frequencies("en"):
                    yield form
