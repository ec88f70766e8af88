"""The best play alone must be worth just as much as the best of the full list."""

from random import Random

import numpy as np
import pytest

from games.engine.anagrams import anagram_filter
from games.engine.kernels import USED
from games.engine.moves import Plays, best_play
from games.engine.options import Options
from games.engine.position import Position
from games.rules.layouts import Layout, random_layout
from games.rules.tiles import BLANK, TILE_SETS
from tests.games.engine.positions import across, graph, position, top_score_states
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.shipped import shipped_graph, shipped_lists


def check(at, words, keeping):
    """The position's plays, once the best alone has been held against them."""
    plays = Plays(at, words)
    for added in (np.zeros(128), keeping):
        best, worth = best_play(at, words, added), plays.points + added[plays.rows[:, USED]]
        assert (best is None) == (not len(plays))
        if best:
            index = plays.index(best.placements)
            assert (plays[index], worth[index]) == (best, worth.max())
    return plays


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("language", "letters"), [("en", "A E S Z"), ("es", "CH LL RR Ñ"), ("de", "A Ü Y Z")]
)
def test_on_any_board_with_any_worth_for_kept_tiles(language, letters, seed):
    random, letters = Random(seed), letters.split()
    lengths = [2] * 8 + [3] * 12 + [*range(4, 16)] * 6
    words = WordGraph.build(
        ALPHABETS[language], [tuple(random.choices(letters, k=length)) for length in lengths]
    )
    layout = Layout("".join(random.choices(".dtDT", [1 + 4 * seed, 1, 1, 1, 1], k=225)))
    board = {}
    for _ in range(30):
        rack = tuple(random.choices([*letters, BLANK], k=random.choice([0, 1, 3, 6, 7, 7, 7])))
        reach = random.choice([1, 30, 300])
        keeping = np.array([random.uniform(-reach, reach) for _ in range(128)])
        plays = check(Position(TILE_SETS[language], layout, dict(board), rack), words, keeping)
        if len(plays):
            board.update(plays[random.randrange(len(plays))].placements)
    assert len(board) > 20


@pytest.mark.parametrize("code", ["en-us", "es"])
def test_in_real_games_with_the_learned_worth_of_kept_tiles(code):
    words, random = shipped_graph(code), Random(1)
    for state in top_score_states(words, seed=1):
        for blanks in range(3):
            rack = (*[BLANK] * blanks, *state.racks[state.to_move][blanks:])
            at = Position(state.tile_set, random_layout(random), state.board, rack)
            check(at, words, Options(at, words).keeping)


def test_a_word_can_fill_a_whole_row():
    at = position("ABCDEF?", across("HIJKLMNO", column=7))

    assert len(check(at, graph("abcdefghijklmno"), np.zeros(128))) == 1


def test_an_empty_dictionary_has_no_best_play():
    assert best_play(position("AT?", across("AT")), graph("")) is None


def test_what_the_kernel_would_read_past_is_refused():
    with pytest.raises(ValueError, match="at most 7"):
        best_play(position("ABCDEFGH"), graph("at"))
    with pytest.raises(ValueError, match="128 numbers"):
        best_play(position("AT"), graph("at"), np.zeros(4))


def test_the_largest_dictionary_adds_less_than_30_mb():
    largest = max(shipped_lists().values(), key=lambda it: it.size)

    assert sum(it.nbytes for it in anagram_filter(shipped_graph(largest.code))) < 30e6
