import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph

ENGLISH = ALPHABETS["en"]
word_sets = st.sets(st.text("ABZ", min_size=1, max_size=4).map(tuple), max_size=25)
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@quick
@given(word_sets, word_sets)
def test_a_graph_holds_its_words_and_no_others(words, others):
    graph = WordGraph.build(ENGLISH, words)
    assert list(graph) == sorted(words)
    assert len(graph) == len(words)
    assert {word for word in words | others if word in graph} == words
    assert list(graph.words(longest=2)) == sorted(word for word in words if len(word) <= 2)


@quick
@given(word_sets, word_sets, word_sets)
def test_a_changed_graph_equals_the_changed_set(words, added, removed):
    graph = WordGraph.build(ENGLISH, words)
    changed = graph.changed(added, removed)
    assert list(changed) == sorted((words | added) - removed)
    assert len(changed) == len((words | added) - removed)
    assert list(graph) == sorted(words)


def test_shared_endings_are_stored_once():
    graph = WordGraph.build(ENGLISH, ["BAKING", "MAKING", "TAKING"])
    assert len(graph.nodes) // 2 == 1 + len("BMT") + len("AKING")


def test_c_then_h_as_two_tiles_is_no_spanish_word():
    graph = WordGraph.build(ALPHABETS["es"], ["ocho"])
    assert ("O", "CH", "O") in graph
    assert ("O", "C", "H", "O") not in graph
    assert ("O", "?", "O") not in graph


def test_a_graph_is_read_back_from_its_file(tmp_path):
    (tmp_path / "graph").write_bytes(WordGraph.build(ENGLISH, ["cat", "cats"]).data)
    assert list(WordGraph.open(ENGLISH, tmp_path / "graph")) == [tuple("CAT"), tuple("CATS")]


def test_a_word_outside_the_alphabet_is_refused():
    with pytest.raises(ValueError, match="it's"):
        WordGraph.build(ENGLISH, ["it's"])
