"""Makes new editions: from a whole list, from a release, or from editors' changes."""

import hashlib
from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext_noop

from words.lexicon.graph import WordGraph
from words.lexicon.packing import digest, pack, unpack
from words.models import Dictionary, Edition, WordList
from words.queries import graph_files
from words.queries.editions import stored_list, with_changes
from words.shipped import ShippedList, shipped_lists

_SHIPPED_NAMES = {
    "en-us": gettext_noop("English (US)"),
    "en-intl": gettext_noop("English (international)"),
    "nl": gettext_noop("Dutch"),
    "sv": gettext_noop("Swedish"),
    "sv-strict": gettext_noop("Swedish (base forms)"),
    "nb": gettext_noop("Norwegian (Bokmål)"),
    "da": gettext_noop("Danish"),
    "de": gettext_noop("German"),
    "fr": gettext_noop("French"),
    "es": gettext_noop("Spanish"),
    "pt": gettext_noop("Portuguese"),
    "fi": gettext_noop("Finnish"),
}


def install_list(code: str, graph: WordGraph, name: str = "") -> Edition:
    """Make `graph` the list of dictionary `code`, which may be new. Editors' changes carry over."""
    language = graph.alphabet.language
    packed = pack(graph)
    while True:
        new = Dictionary(code=code, name=code, language=language)
        dictionary = Dictionary.objects.filter(code=code).first() or new
        if dictionary.language != language:
            raise ValueError(
                f"{code} is played with the tiles of {dictionary.language}, not {language}. "
                "Give this list a code of its own."
            )
        edition = _prepare(dictionary, digest(graph), graph, *_changes(dictionary))
        with transaction.atomic():
            Dictionary.objects.bulk_create([new], ignore_conflicts=True)
            if _is_next(edition):
                dictionary.name, dictionary.shipped = name or dictionary.name, False
                _store_list(edition, lambda: packed)
                adopt(edition, "name", "shipped")
                return edition


def install_shipped_lists() -> None:
    """Bring our dictionaries up to this release, except where an operator has replaced one."""
    for code, shipped in shipped_lists().items():
        while not _install_shipped(code, shipped):
            pass


def _install_shipped(code: str, shipped: ShippedList) -> bool:
    """False if an editor came between, and it has to be done again."""
    new = Dictionary(code=code, name=_SHIPPED_NAMES[code], language=shipped.language, shipped=True)
    dictionary = Dictionary.objects.filter(code=code).first() or new
    current = dictionary.current
    if not dictionary.shipped or (current and current.word_list_id == shipped.digest):
        return True
    if any(changes := _changes(dictionary)):
        graph = unpack(dictionary.alphabet, shipped.packed())
        edition = _prepare(dictionary, shipped.digest, graph, *changes)
    else:
        edition = _edition(dictionary, shipped.digest, shipped.size, *changes)
    with transaction.atomic():
        Dictionary.objects.bulk_create([new], ignore_conflicts=True)
        if done := _is_next(edition):
            _store_list(edition, shipped.packed)
            adopt(edition)
    return done


def prepare_change(code: str, add: set[str], remove: set[str]) -> Edition:
    """The edition for `adopt`. Making it is slow, so call this outside any transaction."""
    dictionary = Dictionary.objects.select_related("current").get(code=code)
    assert dictionary.current
    added, removed = _changes(dictionary)
    return _prepare(
        dictionary,
        dictionary.current.word_list_id,
        stored_list(dictionary.current),
        (added | add) - remove,
        (removed - add) | remove,
    )


@transaction.atomic
def adopt(edition: Edition, *also_save: str) -> bool:
    """Make a prepared edition current, unless the one that it follows no longer is."""
    if not _is_next(edition):
        return False
    Edition.objects.bulk_create([edition], ignore_conflicts=True)
    edition.dictionary.current = edition
    edition.dictionary.save(update_fields=["current", *also_save])
    return True


def _is_next(edition: Edition) -> bool:
    """Locks its dictionary, and says whether that is as it was when the edition was prepared."""
    locked = Dictionary.objects.select_for_update(no_key=True).get(code=edition.dictionary_id)
    return locked.current_id == edition.dictionary.current_id


def _changes(dictionary: Dictionary) -> tuple[set[str], set[str]]:
    """The words that editors have added and removed."""
    current = dictionary.current or Edition()
    return set(current.added.split()), set(current.removed.split())


def _edition(
    dictionary: Dictionary, list_digest: str, size: int, added: set[str], removed: set[str]
) -> Edition:
    changes = {"added": " ".join(sorted(added)), "removed": " ".join(sorted(removed))}
    content = "/".join([dictionary.code, list_digest, *changes.values()])
    # 52 bits, so that the id also survives JSON and JavaScript.
    pk = int(hashlib.sha256(content.encode()).hexdigest()[:13], 16)
    return Edition(id=pk, dictionary=dictionary, word_list_id=list_digest, size=size, **changes)


def _prepare(
    dictionary: Dictionary, list_digest: str, words: WordGraph, added: set[str], removed: set[str]
) -> Edition:
    graph = with_changes(words, added, removed)
    edition = _edition(dictionary, list_digest, len(graph), added, removed)
    # Or else the first move under this edition would make the file, while it holds the lock.
    graph_files.load(str(edition.pk), graph.alphabet, len(graph), lambda: graph)
    return edition


def _store_list(edition: Edition, packed: Callable[[], bytes]) -> None:
    lists = WordList.objects.only("digest")
    lists.get_or_create(digest=edition.word_list_id, defaults={"packed": packed})
