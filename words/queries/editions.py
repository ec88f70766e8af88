"""The dictionaries' editions, as games, puzzles and pages read them."""

from collections.abc import Iterable
from functools import lru_cache

from words.lexicon.graph import WordGraph
from words.lexicon.packing import unpack
from words.models import Dictionary, Edition, WordList
from words.queries import graph_files
from words.shipped import shipped_lists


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


def stored_list(edition: Edition) -> WordGraph:
    """The list that an edition rests on, without the editors' changes."""
    packed = WordList.objects.get(digest=edition.word_list_id).packed
    return unpack(edition.dictionary.alphabet, bytes(packed))


def with_changes(words: WordGraph, added: Iterable[str], removed: Iterable[str]) -> WordGraph:
    spell = words.alphabet.spell
    return words.changed(
        added=filter(None, map(spell, sorted(added))),
        removed=filter(None, map(spell, sorted(removed))),
    )


def _assemble(edition: Edition) -> WordGraph:
    return with_changes(stored_list(edition), edition.added.split(), edition.removed.split())
