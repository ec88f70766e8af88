"""The search by letters, against trying every way to lay every word."""

from collections import Counter
from fnmatch import fnmatchcase
from itertools import product
from random import Random

import pytest

from games.engine.search import Query, TooBroad, find_words
from games.rules.tiles import TILE_SETS
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.shipped import shipped_graph

ENGLISH = TILE_SETS["en"]


def scores(words, rack, board="", **narrowing):
    query = Query(tuple(rack), tuple(board), **narrowing)
    return {word.text: word.points for word in find_words(query, words, ENGLISH)}


def best_score(word, rack, board):
    """Each letter is tried as a tile, a blank and a board letter."""
    best = None
    for sources in product("t?b", repeat=len(word)):
        if not 0 < sources.count("b") < len(word) or sources.count("?") > rack.count("?"):
            continue
        tiles, through = (
            Counter(a for a, b in zip(word, sources, strict=True) if b == kind) for kind in "tb"
        )
        if tiles <= Counter(rack) and through <= Counter(board):
            bingo = 40 * (len(word) - through.total() == 7)
            best = max(best or 0, ENGLISH.rack_value((tiles + through).elements()) + bingo)
    return best


@pytest.mark.parametrize("board", ["E", "ES", "SE", "ESS"])
def test_a_blank_takes_a_board_letters_place_to_make_a_bingo(board):
    assert scores(shipped_graph("en-us"), "QUARTZ?", board)["QUARTZES"] == 66


@pytest.mark.parametrize("seed", range(12))
def test_another_board_letter_never_lowers_a_score_or_hides_a_word(seed):
    words, random, blanks = shipped_graph("en-us"), Random(seed), seed % 3
    drawn = random.sample([tile for tile in ENGLISH.tiles if tile != "?"], 10)
    rack, board = drawn[: 7 - blanks] + ["?"] * blanks, drawn[7:]
    before = {}
    for count in range(1, 3 if blanks == 2 else 4):
        after = scores(words, rack, board[:count])
        assert not {word for word, points in before.items() if after.get(word, -1) < points}
        before = after
    assert before


@pytest.mark.parametrize("seed", range(40))
def test_a_word_is_laid_for_its_highest_score(seed):
    random, blanks = Random(seed), seed % 3
    rack = random.choices("AEDZ", k=random.choice([2, 7, 7]) - blanks) + ["?"] * blanks
    board = random.choices("AEDZK", k=random.randint(1, 4))
    letters = [random.choice("AEDK") if tile == "?" else tile for tile in rack + board]
    word = "".join(letters[: random.choice([2, 7, 8, 8, 9])])

    found = scores(WordGraph.build(ALPHABETS["en"], [word]), rack, board)

    assert found.get(word) == best_score(word, rack, board)


def test_a_pattern_alone_finds_what_a_scan_of_the_list_finds():
    words = shipped_graph("en-us")
    texts = ["".join(word) for word in words if len(word) <= 15]
    for pattern in ["?A*ED", "*ZZ*", "Q??", "*A*E*I*O*U*", "*?" * 14 + "*Q*", "QUIZ"]:
        expected = [text for text in texts if fnmatchcase(text, pattern)]
        assert list(scores(words, "", pattern=tuple(pattern))) == expected
    assert scores(words, "", start=tuple("QUAR"), end=("Z", "Y"), length=7) == {"QUARTZY": 29}
    with pytest.raises(TooBroad):
        scores(words, "", pattern=("*",))
