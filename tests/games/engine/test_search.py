from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.engine.search import Query, find_words
from games.rules.tiles import TILE_SETS
from tests.games.engine.positions import ENGLISH, graph
from words.shipped import shipped_graph

WORDS = graph("at act cat cats cast scat taste state zest catcall castle staccato")


def find(rack, **more):
    query = Query(tuple(rack), **{k: v if k == "length" else tuple(v) for k, v in more.items()})
    return {spelling(word): word.points for word in find_words(query, WORDS, ENGLISH)}


def spelling(word):
    return "".join(f"({tile})" if on_board else str(tile) for tile, on_board in word.tiles)


def test_a_tile_is_used_once():
    assert find("TAC") == {"ACT": 6, "AT": 2, "CAT": 6}


def test_a_blank_is_marked_worth_nothing_and_used_only_when_needed():
    assert find("EST?") == {"aT": 1, "zEST": 3}


def test_a_word_goes_through_a_board_letter():
    assert find("CAT", board_letters="S") == {"CA(S)T": 7, "CAT(S)": 7, "(S)CAT": 7}


def test_a_board_letter_is_used_even_if_the_rack_has_its_like():
    assert find("AT", board_letters="T") == {"A(T)": 2}


def test_board_letters_alone_are_no_play():
    assert find("Q", board_letters="AT") == {}
    assert find("?", board_letters="AT", length=2) == {"a(T)": 1}


def test_seven_rack_tiles_earn_the_bonus():
    assert find("CCAATLL", length=7) == {"CATCALL": 53}
    assert find("CCAATLQ", board_letters="L", length=7) == {"CATCAL(L)": 13}


@pytest.mark.parametrize(
    ("narrowing", "expected"),
    [
        ({"start": "CA"}, {"CAT", "CATS", "CAST"}),
        ({"end": "AT"}, {"AT", "CAT", "SCAT"}),
        ({"start": "AT", "end": "AT"}, {"AT"}),
        ({"length": 3}, {"ACT", "CAT"}),
        ({"pattern": "?A??"}, {"CATS", "CAST"}),
        ({"pattern": "*C*T"}, {"ACT", "CAT", "CAST", "SCAT"}),
        ({"pattern": "C*", "length": 2}, set()),
    ],
)
def test_a_search_can_be_narrowed(narrowing, expected):
    assert set(find("CATS", **narrowing)) == expected


def test_a_spanish_double_letter_is_one_tile():
    query = Query(("CH", "O", "?", "C", "H"), length=3)

    (word,) = find_words(query, graph("ocho chorro", "es"), TILE_SETS["es"])

    assert (spelling(word), word.points) == ("OCHo", 6)


def test_results_are_what_a_scan_of_the_list_finds():
    words, random = shipped_graph("en-us"), Random(1)
    short = [(word, Counter(word)) for word in words.words(5)]
    for blanks in range(3):
        rack = Counter(random.sample([tile for tile in ENGLISH.tiles if tile != "?"], 5 - blanks))
        expected = ["".join(word) for word, needs in short if (needs - rack).total() <= blanks]

        found = find_words(Query((*rack.elements(), *"?" * blanks)), words, ENGLISH)

        assert [word.text for word in found] == expected


def test_a_search_pays_for_its_work_and_a_narrow_one_is_free():
    query, words = Query(tuple("AERST??"), tuple("INODLAEC")), shipped_graph("en-us")
    paid = []

    def refuse(units):
        raise PermissionError

    with pytest.raises(PermissionError):
        find_words(query, words, ENGLISH, refuse)
    found = find_words(replace(query, start=("Q",), length=7), words, ENGLISH, paid.append)

    assert "QUADRAT" in [word.text for word in found]
    assert sum(paid) == 0
