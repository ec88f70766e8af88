import os
import threading

import pytest
from django.db import connection

from tests.editions import change_words
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.lexicon.packing import digest, pack
from words.models import BlockedWord, Edition, WordList
from words.queries import graph_files
from words.queries.blocklist import blocked_words
from words.queries.editions import current_edition, dictionaries, graph_of
from words.services import revising
from words.services.revising import install_list, install_shipped_lists
from words.shipped import ShippedList

ENGLISH = ALPHABETS["en"]


def words_of(edition):
    return ["".join(word) for word in graph_of(edition.pk)]


@pytest.fixture
def release(db, monkeypatch):
    """Installs a release whose en-us holds only the given words."""

    def install(*words):
        graph = WordGraph.build(ENGLISH, words)
        shipped = ShippedList("en-us", "en", len(graph), digest(graph))
        monkeypatch.setattr(revising, "shipped_lists", lambda: {"en-us": shipped})
        monkeypatch.setattr(ShippedList, "packed", lambda self: pack(graph))
        install_shipped_lists()
        return current_edition("en-us")

    return install


@pytest.fixture
def cache_folder(settings, tmp_path):
    settings.CACHE_DIR = tmp_path
    graph_of.cache_clear()
    return tmp_path / "words"


def test_a_new_database_offers_our_dictionaries_and_then_the_operators(tiny):
    assert " ".join(dictionary.code for dictionary in dictionaries()) == (
        "en-us en-intl nl sv sv-strict nb da de fr es pt fi tiny"
    )


def test_a_change_makes_a_new_edition_and_leaves_the_old_one(tiny):
    lists = WordList.objects.count()
    changed = change_words("tiny", add=["EMU"], remove=["DOG"])
    assert current_edition("tiny") == changed
    assert words_of(changed) == ["CAT", "CATS", "EMU"]
    assert words_of(tiny) == ["CAT", "CATS", "DOG"]
    assert WordList.objects.count() == lists


def test_the_latest_decision_about_a_word_stands(tiny):
    change_words("tiny", remove=["DOG"], add=["EMU"])
    assert words_of(change_words("tiny", add=["DOG"], remove=["EMU"])) == ["CAT", "CATS", "DOG"]


def test_a_release_keeps_old_editions_and_the_editors_changes(release, cache_folder):
    first = release("cat", "dog")
    change_words("en-us", add=["EMU"], remove=["DOG"])
    assert words_of(release("cow", "dog")) == ["COW", "EMU"]
    assert words_of(first) == ["CAT", "DOG"]


def test_a_restart_makes_no_new_edition(db):
    before = set(Edition.objects.all())
    install_shipped_lists()
    assert set(Edition.objects.all()) == before


def test_a_release_leaves_alone_a_list_that_the_operator_replaced(release):
    install_list("en-us", WordGraph.build(ENGLISH, ["own"]))
    assert words_of(release("cat")) == ["OWN"]


def test_a_graph_costs_no_query_once_it_is_open(tiny, django_assert_num_queries):
    graph_of(tiny.pk)
    with django_assert_num_queries(0):
        assert tuple("CAT") in graph_of(tiny.pk)


@pytest.mark.parametrize("length", [0, 6, 8, 12])
def test_a_cache_file_that_is_cut_short_is_made_again(tiny, cache_folder, length):
    graph_of(tiny.pk)
    graph_of.cache_clear()
    os.truncate(cache_folder / f"{tiny.pk}.graph", length)
    assert words_of(tiny) == ["CAT", "CATS", "DOG"]


def test_words_work_without_a_cache_folder(tiny, cache_folder):
    cache_folder.write_text("a file in the folder's place")
    assert words_of(tiny) == ["CAT", "CATS", "DOG"]


def test_old_cache_files_are_pruned(tiny, cache_folder, monkeypatch):
    monkeypatch.setattr(graph_files, "_FILES_KEPT", 2)
    for word in ["EMU", "ELK", "EEL"]:
        graph_of(change_words("tiny", add=[word]).pk)
    assert len(list(cache_folder.iterdir())) == 2


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_changes_made_at_once_all_count(tiny):
    added = ["EEL", "ELK", "EMU", "EWE"]
    start = threading.Barrier(len(added))

    def add(word):
        start.wait()
        change_words("tiny", add=[word])
        connection.close()

    threads = [threading.Thread(target=add, args=[word]) for word in added]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert words_of(current_edition("tiny")) == ["CAT", "CATS", "DOG", *added]


def test_editors_block_and_unblock_words(db):
    assert {"FUCKING", "CHINK"} <= blocked_words("en")
    BlockedWord.objects.create(word="CAT")
    BlockedWord.objects.create(word="CHINK", blocked=False)
    assert blocked_words("en") & {"CAT", "CHINK", "FUCKING", "DOG"} == {"CAT", "FUCKING"}
    assert "CAT" not in blocked_words("nl")
