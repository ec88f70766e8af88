"""Sorts a language's words into the sizes of words.lexicon.commonness."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from scripts.wordlists import english
from scripts.wordlists.debian import Packages
from scripts.wordlists.outsiders import is_name
from scripts.wordlists.usage import frequencies, lemmas
from words.lexicon.commonness import FAMILIAR, SIZES, common_words

# How many words each size takes in, with those before it.
_RANKS = dict(zip(SIZES, (4_000, 11_000, 25_000, 32_000, 45_000, 52_000, 60_000), strict=True))
# Where SCOWL has no opinion, an English word is no commoner than this.
_NEW_ENGLISH = 35
# Some words are quoted far more than THE is, in titles and slogans.
_QUOTING_MARGIN = 3
_NAMES_SHARE = 0.95
_FAMILY = 1.05
_VERY_COMMON = 1e-4


def lines(packages: Packages, language: str, spelled: Mapping[str, str]) -> Iterator[str]:
    """Each size with its words. `spelled` leads from a written form to its tiles."""
    sizes = _by_frequency(packages, language, spelled)
    if language == "en":
        scowl, valid = english.sizes(packages.share("scowl")), set(spelled.values())
        # The short words that SCOWL lacks are counted as abbreviations.
        sizes = {word: max(size, _NEW_ENGLISH) for word, size in sizes.items() if len(word) > 4}
        sizes |= {word: size for word, size in scowl.items() if word in valid}
    for size in SIZES:
        yield " ".join([str(size), *sorted(word for word in sizes if sizes[word] == size)])


def namesakes(packages: Packages, language: str) -> list[str]:
    """From the sizes as last written. SCOWL keeps names apart, so English needs none."""
    words = () if language == "en" else common_words(language, FAMILIAR)
    return sorted(word for word in words if is_name(packages, word.lower()))


def _by_frequency(packages: Packages, language: str, spelled: Mapping[str, str]) -> dict[str, int]:
    """wordfreq counts Dutch BEEN, a leg, along with quoted English, and PETER with the name."""
    own, abroad = frequencies(language), frequencies("de" if language == "en" else "en")
    quoted = 0 if language == "en" else _QUOTING_MARGIN * own["the"] / abroad["the"]
    base_of = {form.casefold(): base.casefold() for form, base in lemmas(language).items()}
    family: dict[str, float] = defaultdict(float)
    for form, share in own.items():
        family[base_of.get(form, form)] += share
    shares: dict[str, float] = defaultdict(float)
    for form, share in own.items():
        if form in spelled:
            elsewhere = abroad.get(form, 0)
            # A name has no family of forms. VAN and DAN have none either, but only Dutch uses them.
            alone = family[base_of.get(form, form)] < _FAMILY * share
            if (
                alone
                and (share < _VERY_COMMON or 5 * elsewhere > share)
                and is_name(packages, form)
            ):
                share *= 1 - _NAMES_SHARE
            shares[spelled[form]] += max(0, share - quoted * elsewhere)
    ranked = sorted(filter(shares.get, shares), key=lambda word: (-shares[word], word))
    return {word: size for size in reversed(SIZES) for word in ranked[: _RANKS[size]]}
