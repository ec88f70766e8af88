"""Signs that a form which people write is no word of their language."""

from functools import cache

from scripts.wordlists.checkers import DICTIONARIES, dictionary
from scripts.wordlists.debian import Packages
from scripts.wordlists.hunspell import Hunspell
from scripts.wordlists.judgements import listed
from scripts.wordlists.usage import frequencies

_NEIGHBOURS = {"nb": ("sv", "da"), "da": ("sv", "nb"), "pt": ("es",), "es": ("pt",), "fi": ("sv",)}


@cache
def _entries(packages: Packages) -> frozenset[str]:
    """Every spell checker's entries with a capital or a full stop. German's would be its nouns."""
    paths = (dictionary(packages, language) for language in DICTIONARIES if language != "de")
    stems = (stem.text for path in paths for stem in Hunspell(path).stems())
    return frozenset(text for text in stems if not text.islower() or "." in text).union(
        listed("de", "names")
    )


def is_name(packages: Packages, form: str) -> bool:
    """Whether some spell checker has it with a capital, alone or in the genitive."""
    return not _entries(packages).isdisjoint({form.title(), form.removesuffix("s").title()})


def is_abbreviation(packages: Packages, form: str) -> bool:
    return not _entries(packages).isdisjoint({form.upper(), f"{form}."})


def is_foreign(language: str, form: str) -> bool:
    """Whether writers of another language use it more."""
    others = {"en", "de", "fr", *_NEIGHBOURS.get(language, ())} - {language}
    own = frequencies(language).get(form, 0)
    return any(frequencies(other).get(form, 0) > own for other in others)
