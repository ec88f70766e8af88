"""What the screen tells a player along the way: the goal, clues and hints."""

import pytest

from puzzles.display.screen import build_screen
from puzzles.rules.attempt import State, replay
from puzzles.rules.clues import clues_after
from puzzles.rules.languages import ENGLISH
from tests.puzzles.notation import ANSWER, GRID, LOSS, WIN, steps
from tests.puzzles.playing import MONDAY, day


def screen(line, answer=ANSWER, grid=GRID, on=MONDAY, teach=False):
    start, taken = State(ENGLISH, on, grid, answer), steps(line)
    clues = clues_after(start, taken)
    return build_screen(replay(start, taken), len(taken), "", clues=clues, teach=teach)


def ruled_out(shown):
    return "".join(tile.letter for tile in shown.tiles if tile.ruled_out)


@pytest.mark.parametrize(
    ("line", "letters"),
    [
        ("", ""),
        ("FANCY", "ACFY"),
        ("THORN +N", ""),
        ("HOSE +O LAZY", "AELSYZ"),
        (f"{LOSS} play_on SING", "AEFGIKLSYZ"),
        (WIN, ""),
    ],
)
def test_letters_that_were_played_and_did_not_turn_gold_are_ruled_out(line, letters):
    assert ruled_out(screen(line)) == letters


def test_the_twin_of_a_placed_letter_is_ruled_out_only_by_a_word_of_its_own():
    twins = "ACEFGHIKLNNORSTY"
    assert ruled_out(screen("AN +N", grid=twins)) == "A"
    again = screen("AN +N IN", grid=twins)
    assert ruled_out(again) == "AIN"
    assert [turn.missed for turn in again.turns if turn] == [False, True]
    assert ruled_out(screen("AN +N IN", "NINTH", twins)) == "A"


@pytest.mark.parametrize("teach", [False, True])
def test_a_miss_is_explained_when_it_happens_and_not_after_a_hit(teach):
    assert "that was a miss" in screen("FANCY +N LAZY", teach=teach).message
    assert "miss" not in screen("FANCY +N LAZY COZY", teach=teach).message
    assert "miss" not in screen("FANCY +N LAZY COZY +O", teach=teach).message


@pytest.mark.parametrize("teach", [False, True])
@pytest.mark.parametrize(("word", "praised"), [("THORN", True), ("SHORT", False), ("HORN", False)])
def test_five_golds_are_praised(word, praised, teach):
    assert ("Five golds" in screen(word, teach=teach).message) is praised


@pytest.mark.parametrize(
    ("line", "on", "rule"),
    [
        ("FANCY +N", MONDAY, "Your first miss resets the bonus to 0."),
        ("LAZY", MONDAY, "Using the token keeps your bonus."),
        ("LAZY", day(-9), "Using the token resets the bonus to 0."),
        ("LAZY ?N", day(-9), ""),
        (LOSS, MONDAY, ""),
    ],
)
def test_the_bonus_rule_shows_while_it_matters(line, on, rule):
    assert screen(line, on=on).bonus_rule == rule


@pytest.mark.parametrize(
    ("line", "score", "caption"),
    [
        ("", 0, "1,000 to the trophy"),
        ("FANCY +N COZY +O CRAZY +R", 960, "40 to the trophy"),
        ("FANCY +N COZY +O CRAZY +R HEFTY", 1240, "260 to the crown"),
        (WIN.removesuffix("+H"), 1590, "Win for the crown"),
        (LOSS, 0, ""),
    ],
)
def test_the_goal_is_the_next_prize(line, score, caption):
    goal = screen(line).goal
    assert (goal.score, goal.caption) == (score, caption)
