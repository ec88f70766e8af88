"""Where each list's words come from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from scripts.wordlists import english, finnish, german, swedish
from scripts.wordlists.checkers import checker, dictionary
from scripts.wordlists.debian import Packages
from scripts.wordlists.hunspell import Hunspell, Stem
from scripts.wordlists.judgements import Judgements
from scripts.wordlists.outsiders import is_foreign, is_name
from scripts.wordlists.usage import frequencies
from scripts.wordlists.written import written_words

_Reader = Callable[[Packages], Iterable[str]]
_BRAZILIAN_STEMS = range(4, 8)


@dataclass(frozen=True)
class Source:
    language: str
    packages: tuple[str, ...]  # whose notices go with the list
    entries: _Reader
    judged: tuple[str, ...]
    narrows: str = ""  # the code of a list that holds all of this one

    def texts(self, packages: Packages) -> set[str]:
        """The words as they are written, with their accents."""
        entries, judgements = set(self.entries(packages)), Judgements.read(*self.judged)
        if not self.narrows:
            entries.update(list(written_words(packages, self.language, entries)))
        return entries - judgements.removed | judgements.added


def _lower_case(entries: Iterable[str]) -> Iterable[str]:
    """A capital marks a name or an abbreviation."""
    return filter(str.islower, entries)


def _plain(packages: Packages, package: str, name: str, encoding: str = "utf-8") -> list[str]:
    return (packages.share(package) / "dict" / name).read_text(encoding).splitlines()


def _scowl(spellings: tuple[str, ...]) -> _Reader:
    return lambda packages: (text for text, _ in english.scowl(packages.share("scowl"), spellings))


def _dutch(packages: Packages) -> Iterable[str]:
    return _lower_case(_plain(packages, "wdutch", "dutch"))


def _swedish(packages: Packages) -> Iterable[str]:
    return _lower_case(Hunspell(dictionary(packages, "sv")).forms())


def _norwegian(packages: Packages) -> Iterable[str]:
    return _lower_case(_plain(packages, "wnorwegian", "bokmaal", "latin-1"))


def _danish(packages: Packages) -> Iterable[str]:
    def is_word(stem: Stem) -> bool:
        # A Roman numeral is tagged with its capitals.
        return stem.text.islower() and f"st:{stem.text.upper()}" not in stem.tags

    yield from Hunspell(dictionary(packages, "da")).forms(is_word)
    # The older list has many compounds that the spell checker only puts together.
    older = _lower_case(_plain(packages, "wdanish", "danish"))
    takes = checker(packages, "da").takes
    yield from (text for text in older if not is_name(packages, text) and takes(text))


def _german(packages: Packages) -> Iterable[str]:
    words = _plain(packages, "wngerman", "ngerman")
    yield from german.without_names(words, packages.share("hunspell-de-de"))
    yield from german.short_imperatives(set(words))


def _french(packages: Packages) -> Iterable[str]:
    def is_word(stem: Stem) -> bool:
        # Roman numerals, halves of words, and symbols (which keep their case, or take SI prefixes).
        tagged = {"po:nbro", "po:err", "po:pfx", "po:sfx"}.intersection(stem.tags)
        return not tagged and not stem.flags & {"||", "U."}

    return _lower_case(Hunspell(dictionary(packages, "fr")).forms(is_word))


def _spanish(packages: Packages) -> Iterable[str]:
    # These flags join pronouns to a verb, as in dámelo. Word games do not count such forms.
    enclitics = "".join(map(chr, range(ord("À"), ord("ÿ"))))
    return _lower_case(Hunspell(dictionary(packages, "es")).forms(without=enclitics))


def _portuguese(packages: Packages) -> Iterable[str]:
    yield from _lower_case(_plain(packages, "wportuguese", "portuguese"))
    takes = checker(packages, "pt").takes
    yield from filter(takes, _lower_case(_plain(packages, "wbrazilian", "brazilian")))
    # Brazil's spell checker has millions of forms, so it is asked about likely ones. By chance it
    # takes many names and English words, and nearly any three letters.
    stems = (stem.text for stem in Hunspell(dictionary(packages, "pt")).stems() if stem.flags)
    short = [text for text in _lower_case(stems) if len(text) in _BRAZILIAN_STEMS]
    for text in {*short, *(f"{text}s" for text in short), *frequencies("pt")}:
        likely = len(text) >= _BRAZILIAN_STEMS.start and text.isalpha()
        if likely and not is_name(packages, text) and not is_foreign("pt", text) and takes(text):
            yield text


def _strict_swedish(packages: Packages) -> Iterable[str]:
    return swedish.base_forms(SOURCES["sv"].texts(packages), dictionary(packages, "sv"))


SOURCES = {
    "en-us": Source("en", ("scowl",), _scowl(english.AMERICAN), ("en-us",)),
    "en-intl": Source("en", ("scowl",), _scowl(english.INTERNATIONAL), ("en-us", "en-intl")),
    "nl": Source("nl", ("wdutch", "hunspell-nl"), _dutch, ("nl",)),
    "sv": Source("sv", ("hunspell-sv",), _swedish, ("sv",)),
    "sv-strict": Source("sv", ("hunspell-sv",), _strict_swedish, ("sv-strict",), narrows="sv"),
    "nb": Source("nb", ("wnorwegian", "hunspell-no"), _norwegian, ("nb",)),
    "da": Source("da", ("hunspell-da", "wdanish"), _danish, ("da",)),
    "de": Source("de", ("wngerman", "hunspell-de-de"), _german, ("de",)),
    "fr": Source("fr", ("hunspell-fr-comprehensive",), _french, ("fr",)),
    "es": Source("es", ("hunspell-es",), _spanish, ("es",)),
    "pt": Source("pt", ("wportuguese", "wbrazilian", "hunspell-pt-br"), _portuguese, ("pt",)),
    "fi": Source("fi", ("voikko-fi",), finnish.forms, ("fi",)),
}
