from dataclasses import replace

import pytest

from games.engine.analysis import analyse_turn, plays_as_good
from games.rules.turns import Pass, Play, Swap
from tests.games.engine.positions import PLAIN, across, graph, position, text_of, with_unseen

WORDS = graph("at rat retains")


def test_a_missed_bingo_leads_and_the_turn_taken_is_priced_against_it():
    at = replace(position("RETAINS"), layout=PLAIN)

    analysis = analyse_turn(at, Play(across("RAT")), WORDS)

    best = analysis.best[0]
    assert (text_of(best.action), best.points, best.kept, best.cost) == ("RETAINS", 47, (), 0)
    assert (analysis.taken.points, analysis.taken.kept) == (3, tuple("EINS"))
    assert 20 < analysis.taken.cost < 44  # less than the points between them: EINS is worth keeping


def test_a_turn_as_good_as_any_other_leads():
    at = replace(position("RETAINS"), layout=PLAIN)

    analysis = analyse_turn(at, Play(across("RETAINS", column=4)), WORDS)

    assert analysis.best[0] == analysis.taken
    assert analysis.taken.cost == 0


def test_swaps_and_passes_are_priced_too():
    at = position("RETAINS")

    swap = analyse_turn(at, Swap(("T", "A")), WORDS).taken

    assert (swap.points, swap.kept) == (0, tuple("REINS"))
    assert swap.cost > 0
    assert analyse_turn(at, Pass(), WORDS).taken.cost > 0


def test_a_word_to_avoid_is_not_suggested_but_can_be_judged():
    at, avoid = position("RETAINS"), {"RETAINS"}

    assert all(it.points < 40 for it in analyse_turn(at, Pass(), WORDS, avoid).best)
    assert analyse_turn(at, Play(across("RETAINS")), WORDS, avoid).taken.points > 40


def test_with_the_bag_empty_a_turn_is_judged_by_how_the_game_ends():
    # BAX scores 13 and BAT 6, but BAXZ would follow: 23 points, and the game.
    at = with_unseen(replace(position("XT", across("BA")), layout=PLAIN), "Z")

    analysis = analyse_turn(at, Play(across("X", column=9)), graph("ba bat bax baxz"))

    assert text_of(analysis.best[0].action) == "T"
    assert analysis.taken.cost == (6 + 10 - 8) - (13 - 23 - 2 * 1)


def test_a_play_that_leaves_no_bingo_open_is_credited_over_one_that_scores_more():
    # They hold seven Es, which only an A on the board makes a word. Too few remain to swap.
    words = graph("aq it aeeeeeee")
    at = with_unseen(replace(position("AQITVVW"), layout=PLAIN), "E" * 13)

    open_, closed = (analyse_turn(at, Play(across(word)), words) for word in ("AQ", "IT"))

    assert closed.taken.points < open_.taken.points
    assert (closed.taken.cost, closed.taken.defends) == (0, True)
    assert (open_.taken.cost > 10, open_.taken.defends) == (True, False)


@pytest.mark.parametrize("unseen", ["V" * 30, "V"])
def test_every_place_for_the_best_word_is_as_good_and_a_poor_word_is_not(unseen):
    at = with_unseen(replace(position("RETAINS"), layout=PLAIN), unseen)

    equals = plays_as_good(at, Play(across("RETAINS")), WORDS, within=2)

    assert [text_of(it) for it in equals] == ["RETAINS"] * 14
