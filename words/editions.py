"""Reading the dictionaries' editions, and making new ones."""

import hashlib
from collections.abc import Callable, Iterable
from functools import lru_cache

from django.db import transaction
from django.utils.translation import gettext_noop

from words import graph_files
from words.alphabets import ALPHABETS
from words.graph import WordGraph
from words.models import Dictionary, Edition, WordList
from words.packing import digest, pack, unpack
from words.shipped import shipped_lists

_SHIPPED_NAMES = {
    "en-us": gettext_noop("English (US)"),
    "en-intl": gettext_noop("English (international)"),
    "nl": gettext_noop("Dutch"),
    "sv": gettext_noop("Swedish"),
    "nb": gettext_noop("Norwegian (Bokmål)"),
    "da": gettext_noop("Danish"),
    "de": gettext_noop("German"),
    "fr": gettext_noop("French"),
    "es": gettext_noop("Spanish"),
    "pt": gettext_noop("Portuguese"),
}


def dictionaries() -> list[Dictionary]:
    """Those that a player can choose: ours in their usual order, then the operator's by name."""
    places = {code: place for place, code in enumerate(shipped_lists())}
    return sorted(
        Dictionary.objects.select_related("current"),
        key=lambda dictionary: (places.get(dictionary.code, len(places)), dictionary.name),
    )


def current_edition(code: str) -> Edition:
    """The edition that a new game or puzzle gets. Raises Dictionary.DoesNotExist."""
    dictionary = Dictionary.objects.select_related("current").get(code=code)
    edition = dictionary.current
    assert edition
    edition.dictionary = dictionary
    return edition


@lru_cache(maxsize=32)
def graph_of(edition_id: int) -> WordGraph:
    """An edition's words, mapped from a file that all processes on this machine share."""
    edition = Edition.objects.select_related("dictionary").get(pk=edition_id)
    return graph_files.load(
        str(edition_id), edition.dictionary.alphabet, edition.size, lambda: _assemble(edition)
    )


def install_list(code: str, graph: WordGraph, name: str = "") -> Edition:
    """Make `graph` the list of dictionary `code`, which may be new. Editors' changes carry over."""
    language = graph.alphabet.language
    packed = pack(graph)
    with transaction.atomic():
        Dictionary.objects.get_or_create(code=code, defaults={"name": code, "language": language})
        dictionary = _locked(code)
        if dictionary.language != language:
            raise ValueError(
                f"{code} is played with the tiles of {dictionary.language}, not {language}. "
                "Give this list a code of its own."
            )
        dictionary.name = name or dictionary.name
        dictionary.shipped = False
        return _replace_list(dictionary, digest(graph), len(graph), lambda: packed)


def install_shipped_lists() -> None:
    """Bring our dictionaries up to this release, except where an operator has replaced one."""
    for code, shipped in shipped_lists().items():
        with transaction.atomic():
            defaults = {"name": _SHIPPED_NAMES[code], "language": shipped.language, "shipped": True}
            Dictionary.objects.get_or_create(code=code, defaults=defaults)
            dictionary = _locked(code)
            current = dictionary.current
            if dictionary.shipped and not (current and current.word_list_id == shipped.digest):
                _replace_list(dictionary, shipped.digest, shipped.size, shipped.packed)


@transaction.atomic
def change_words(code: str, add: Iterable[str] = (), remove: Iterable[str] = ()) -> Edition:
    """A new current edition with these words, each as `"".join(alphabet.spell(text))` gives it."""
    dictionary = _locked(code)
    current = dictionary.current
    assert current
    add, remove = set(add), set(remove)
    edition = Edition(
        dictionary=dictionary,
        word_list_id=current.word_list_id,
        added=" ".join(sorted((set(current.added.split()) | add) - remove)),
        removed=" ".join(sorted((set(current.removed.split()) - add) | remove)),
    )
    edition.size = len(_assemble(edition))
    return _make_current(edition)


def _locked(code: str) -> Dictionary:
    return Dictionary.objects.select_for_update(no_key=True).get(code=code)


def _replace_list(
    dictionary: Dictionary, list_digest: str, size: int, packed: Callable[[], bytes]
) -> Edition:
    WordList.objects.only("digest").get_or_create(digest=list_digest, defaults={"packed": packed})
    edition = Edition(dictionary=dictionary, word_list_id=list_digest, size=size)
    if (current := dictionary.current) and (current.added or current.removed):
        edition.added, edition.removed = current.added, current.removed
        edition.size = len(_assemble(edition))
    return _make_current(edition)


def _make_current(edition: Edition) -> Edition:
    content = "/".join(
        [edition.dictionary_id, edition.word_list_id, edition.added, edition.removed]
    )
    # 52 bits, so that the id also survives JSON and JavaScript.
    edition.id = int(hashlib.sha256(content.encode()).hexdigest()[:13], 16)
    Edition.objects.bulk_create([edition], ignore_conflicts=True)
    edition.dictionary.current = edition
    edition.dictionary.save()
    return edition


def _assemble(edition: Edition) -> WordGraph:
    alphabet = ALPHABETS[edition.dictionary.language]
    packed = WordList.objects.get(digest=edition.word_list_id).packed
    return unpack(alphabet, bytes(packed)).changed(
        added=filter(None, map(alphabet.spell, edition.added.split())),
        removed=filter(None, map(alphabet.spell, edition.removed.split())),
    )
