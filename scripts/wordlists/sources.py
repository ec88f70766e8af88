"""Where each list's words come from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from scripts.wordlists import english, german
from scripts.wordlists.debian import Packages
from scripts.wordlists.hunspell import Hunspell, Stem

# Given the usr/share of the source's package, and the other packages.
_Reader = Callable[[Path, Packages], Iterable[str]]


@dataclass(frozen=True)
class Source:
    language: str
    package: str
    entries: _Reader
    judged: tuple[str, ...]


def _lower_case(entries: Iterable[str]) -> Iterable[str]:
    """A capital marks a name or an abbreviation."""
    return filter(str.islower, entries)


def _scowl(spellings: tuple[str, ...]) -> _Reader:
    return lambda share, _: (entry for entry, _ in english.scowl(share, spellings))


def _plain(name: str, encoding: str = "utf-8") -> _Reader:
    return lambda share, _: _lower_case((share / "dict" / name).read_text(encoding).splitlines())


def _german(share: Path, packages: Packages) -> Iterable[str]:
    words = (share / "dict" / "ngerman").read_text("utf-8").splitlines()
    yield from german.without_names(words, packages.share("hunspell-de-de"))
    yield from german.short_imperatives(set(words))


def _swedish(share: Path, _: Packages) -> Iterable[str]:
    return _lower_case(Hunspell(share / "hunspell" / "sv_SE.dic").forms())


def _french(share: Path, _: Packages) -> Iterable[str]:
    def is_word(stem: Stem) -> bool:
        # Roman numerals, halves of words, and symbols (which keep their case, or take SI prefixes).
        tagged = {"po:nbro", "po:err", "po:pfx", "po:sfx"}.intersection(stem.tags)
        return not tagged and not stem.flags & {"||", "U."}

    return _lower_case(Hunspell(share / "hunspell" / "fr.dic").forms(is_word))


def _spanish(share: Path, _: Packages) -> Iterable[str]:
    # These flags join pronouns to a verb, as in dámelo. Word games do not count such forms.
    enclitics = "".join(map(chr, range(ord("À"), ord("ÿ"))))
    return _lower_case(Hunspell(share / "hunspell" / "es_ES.dic").forms(without=enclitics))


SOURCES = {
    "en-us": Source("en", "scowl", _scowl(english.AMERICAN), ("en-us",)),
    "en-intl": Source("en", "scowl", _scowl(english.INTERNATIONAL), ("en-us", "en-intl")),
    "nl": Source("nl", "wdutch", _plain("dutch"), ("nl",)),
    "sv": Source("sv", "hunspell-sv", _swedish, ("sv",)),
    "nb": Source("nb", "wnorwegian", _plain("bokmaal", "latin-1"), ("nb",)),
    "da": Source("da", "wdanish", _plain("danish"), ("da",)),
    "de": Source("de", "wngerman", _german, ("de",)),
    "fr": Source("fr", "hunspell-fr-comprehensive", _french, ("fr",)),
    "es": Source("es", "hunspell-es", _spanish, ("es",)),
    "pt": Source("pt", "wportuguese", _plain("portuguese"), ("pt",)),
}
