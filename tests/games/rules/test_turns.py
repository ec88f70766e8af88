from dataclasses import replace

import pytest

from core.refusals import Illegal
from games.rules.board import CENTRE, Placement, Square
from games.rules.layouts import STANDARD, Layout
from games.rules.refusals import Reason
from games.rules.tiles import TILE_SETS, Tile
from games.rules.turns import Ending, Outcome, Pass, Play, Resign, Swap, deal, take_turn
from tests.games.tables import across, down, with_racks

WORDS = {tuple(word) for word in ["CAT", "CATS", "AT", "SO", "TO", "DO", "DOGCATS", "GOD"]}
PLAIN = Layout("." * 225)


def table(mine="CATSDOG", theirs="ERNILU?", bag_size=None, layout=PLAIN, language="en"):
    return with_racks(deal(TILE_SETS[language], layout, bytes(32)), (mine, theirs), bag_size)


def turn(state, action, words=WORDS):
    return take_turn(state, state.to_move, action, words)


def after(state, *actions):
    for action in actions:
        state = turn(state, action).state
    return state


def refusal(state, action, words=WORDS):
    with pytest.raises(Illegal) as refused:
        turn(state, action, words)
    return refused.value.reason, *refused.value.values


def with_bonuses(**bonuses):
    """A plain layout with bonuses on the centre row, such as c7="t"."""
    row = "".join(bonuses.get(f"c{column}", ".") for column in range(15))
    return Layout("." * 105 + row + "." * 105)


@pytest.mark.parametrize(
    ("layout", "word", "points"),
    [
        (PLAIN, "CAT", 6),
        (STANDARD, "CAT", 6),
        (with_bonuses(c7="t"), "CAT", 14),
        (with_bonuses(c7="t"), "cAT", 2),
        (with_bonuses(c7="d", c9="D"), "CAT", 20),
        (with_bonuses(c7="T", c9="T"), "CAT", 54),
        (with_bonuses(c7="T"), "cAT", 6),
    ],
)
def test_bonuses_multiply_letters_and_then_words(layout, word, points):
    assert turn(table("CAT?", layout=layout), across(7, 7, word)).score.points == points


def test_seven_tiles_add_forty_after_the_multipliers():
    assert turn(table(layout=with_bonuses(c7="D")), across(7, 7, "DOGCATS")).score.points == 66


def test_one_tile_on_the_end_scores_the_long_word_once_without_old_bonuses():
    state = after(table(layout=with_bonuses(c7="T")), across(7, 7, "CAT"), Pass())
    score = turn(state, across(7, 10, "S")).score
    assert [(word.text, word.points) for word in score.words] == [("CATS", 7)]


def test_a_new_tiles_square_counts_in_both_of_its_words():
    state = after(table(layout=with_bonuses(c10="D")), across(7, 7, "CAT"), Pass())
    score = turn(state, down(7, 10, "SO")).score
    assert [(word.text, word.points) for word in score.words] == [("SO", 4), ("CATS", 14)]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Play(()), Reason.NO_TILES),
        (across(0, 0, "CAT"), Reason.MISSES_CENTRE),
        (across(7, 7, "A"), Reason.ONE_TILE_OPENING),
        (across(7, 7, "C.AT"), Reason.GAP),
        (across(7, 13, "CAT"), Reason.OFF_BOARD),
        (down(-1, 7, "CAT"), Reason.OFF_BOARD),
        (across(7, 7, "ZOO"), Reason.NOT_ON_RACK),
        (across(7, 7, "TAT"), Reason.NOT_ON_RACK),
        (across(7, 7, "cAT"), Reason.NOT_ON_RACK),
        (across(7, 7, "A?"), Reason.NOT_A_LETTER),
        (Play(across(7, 7, "A").placements + across(7, 7, "T").placements), Reason.SQUARE_TAKEN),
        (Play(across(7, 7, "A").placements + across(8, 8, "T").placements), Reason.NOT_IN_LINE),
        (Swap(()), Reason.NO_TILES),
        (Swap(("C", "C")), Reason.NOT_ON_RACK),
    ],
)
def test_a_bad_opening_is_refused_for_its_cause(action, reason):
    assert refusal(table(), action)[0] == reason


def test_later_plays_must_touch_and_may_not_cover():
    state = after(table(), across(7, 7, "CAT"), Pass())
    assert refusal(state, across(8, 10, "SO")) == (Reason.NOT_CONNECTED,)
    assert refusal(state, down(7, 9, "SO")) == (Reason.SQUARE_TAKEN,)


def test_a_refusal_names_every_word_that_failed():
    state = after(table(), across(7, 7, "CAT"), Pass())
    assert refusal(state, across(8, 7, "GSO")) == (Reason.UNKNOWN_WORDS, "GSO", "CG", "AS")


def test_a_blank_must_stand_for_a_letter_of_the_set():
    assert refusal(table("A?"), across(7, 7, "Aö")) == (Reason.NOT_A_LETTER, "Ö")


def test_spanish_ch_is_one_tile_and_so_no_word_alone():
    state = table(["CH", "E", "C", "H"], "A", language="es")
    words = {("CH",), ("CH", "E")}
    ch, e = Placement(CENTRE, Tile("CH")), Placement(Square(7, 8), Tile("E"))
    assert refusal(state, Play((ch,)), words) == (Reason.ONE_TILE_OPENING,)
    assert refusal(state, across(7, 7, "CHE"), words) == (Reason.UNKNOWN_WORDS, "CHE")
    assert turn(state, Play((ch, e)), words).score.points == 6


def test_a_swap_needs_seven_in_the_bag():
    assert refusal(table(bag_size=6), Swap(("C",))) == (Reason.BAG_TOO_SMALL,)


def test_a_swap_draws_before_the_old_tiles_go_back():
    state = table(bag_size=7)
    swapped = after(state, Swap(tuple("CATSDOG")))
    assert sorted(swapped.racks[0]) == sorted(state.bag.tiles)
    assert sorted(swapped.bag.tiles) == sorted("CATSDOG")


@pytest.mark.parametrize("action", [Swap(("C",)), across(7, 7, "CAT")])
def test_a_swap_or_play_restarts_the_count_of_passes(action):
    assert after(table(), Pass(), Pass(), action, Pass(), Pass()).outcome is None


def test_the_third_pass_ends_the_game_and_each_loses_their_own_rack():
    state = after(table(), Pass(), Pass(), Pass())
    assert state.outcome == Outcome(Ending.PASSES, 1, (-13, -7))
    assert state.scores == (-13, -7)


def test_equal_scores_are_a_draw():
    assert after(table("AE", "IO"), Pass(), Pass(), Pass()).outcome.winner is None


def test_going_out_settles_both_racks_once_with_no_bonus():
    state = after(table("CAT", "QZ?", bag_size=0), across(7, 7, "CAT"))
    assert state.outcome == Outcome(Ending.WENT_OUT, 0, (20, -20))
    assert state.scores == (26, -20)
    for action in (Pass(), Resign()):
        assert refusal(state, action) == (Reason.GAME_OVER,)


def test_emptying_the_bag_does_not_end_the_game():
    state = after(table("CAT", bag_size=1), across(7, 7, "CAT"))
    assert (state.outcome, len(state.racks[0]), len(state.bag)) == (None, 1, 0)


def test_only_resigning_is_allowed_out_of_turn_and_it_settles_nothing():
    state = replace(table(), scores=(0, 99))
    with pytest.raises(Illegal, match=Reason.NOT_YOUR_TURN):
        take_turn(state, 1, Pass(), WORDS)
    resigned = take_turn(state, 1, Resign(), WORDS).state
    assert (resigned.outcome, resigned.scores) == (Outcome(Ending.RESIGNED, 0), (0, 99))
