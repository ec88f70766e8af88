"""Swedish base forms: the singular of a noun, a verb's infinitive, and words that never change."""

from collections.abc import Iterator
from pathlib import Path

from scripts.wordlists.hunspell import Hunspell
from scripts.wordlists.usage import lemmas

# The affix flags that give a noun its definite forms and plurals, and an adjective its neuter.
_PARADIGMS = frozenset("BCDEFGHIJO")


def base_forms(texts: set[str], dictionary: Path) -> Iterator[str]:
    """Those of `texts` that are base forms.

    Hunspell's stems are the start, but it lists irregular forms (GICK, BÖCKER) as stems too.
    """
    hunspell, known = Hunspell(dictionary), lemmas("sv")
    stems = list(hunspell.stems())
    listed = {stem.text for stem in stems}
    declined = {stem.text for stem in stems if stem.flags & _PARADIGMS}
    affixed = {form for stem in stems for form in hunspell.forms_of(stem) if form != stem.text}
    headwords = {base for form, base in known.items() if base != form}

    def is_base(text: str) -> bool:
        if known.get(text, text) != text:  # FÅR is a form of FÅ, and a sheep
            return text in headwords and text in listed
        if text in affixed:
            return text in declined or text in known
        return text in known or text in declined or not _looks_inflected(text, texts)

    return filter(is_base, texts)


def _looks_inflected(text: str, texts: set[str]) -> bool:
    """Whether it is another word with an ending, or a compound that ends in an inflected word."""
    endings = ("s", "n", "t", "r", "a", "en", "et", "ar", "er", "na", "de")
    if any(text.endswith(ending) and text.removesuffix(ending) in texts for ending in endings):
        return True
    known = lemmas("sv")
    last = next((text[at:] for at in range(2, len(text) - 2) if text[at:] in known), None)
    return last is not None and known[last] != last
