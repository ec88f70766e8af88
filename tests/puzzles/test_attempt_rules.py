from datetime import date

import pytest

from core.refusals import Illegal
from puzzles.rules.attempt import Do, Loss, Result, State, Step, Token, replay, take_step
from puzzles.rules.languages import ENGLISH
from puzzles.rules.refusals import Reason
from puzzles.rules.scoring import Medal, medal_for
from tests.puzzles.notation import ANSWER, GRID, LOSS, SMALL_WIN, TOKEN_WIN, WIN, steps

NEW_RULE, OLD_RULE = date(2026, 10, 25), date(2026, 10, 24)
LATE_MISS = "FANCY +N COZY +O CRAZY +R HEFTY +T LAZY"
START = State(ENGLISH, NEW_RULE, GRID, ANSWER)


def after(line, day=NEW_RULE, grid=GRID, answer=ANSWER):
    return replay(State(ENGLISH, day, grid, answer), steps(line))


@pytest.mark.parametrize(
    ("line", "day", "score"),
    [
        (WIN, NEW_RULE, 1640),
        (SMALL_WIN, NEW_RULE, 560),
        (TOKEN_WIN, NEW_RULE, 1480),
        (TOKEN_WIN, OLD_RULE, 1330),
        (f"{LATE_MISS} ?H", NEW_RULE, 1330),
        ("LAZY ?N COZY +O CRAZY +R HEFTY +T HAZY +H", OLD_RULE, 1580),
    ],
)
def test_a_win_scores_the_words_and_the_bonus_held(line, day, score):
    state = after(line, day)
    assert (state.result, state.score, state.boxes) == (Result.WON, score, ANSWER)


@pytest.mark.parametrize(
    ("line", "loss"),
    [
        (LOSS, Loss.SECOND_MISS),
        ("LAZY ?H FAKE", Loss.SECOND_MISS),
        ("LAZY ?K", Loss.WRONG_GUESS),
        ("FANCY +N expire", Loss.EXPIRED),
    ],
)
def test_a_loss_scores_nothing_and_keeps_the_answer_hidden(line, loss):
    state = after(line)
    assert (state.result, state.loss, state.score) == (Result.LOST, loss, 0)
    assert not state.answer_known


def test_the_hidden_word_is_an_ordinary_word():
    state = after("THORN +N")
    assert (state.result, state.outlined, state.bonus) == (Result.PLAYING, set("HORT"), 50)


def test_an_outlined_letter_turns_gold_again():
    assert after("THORN +N HAZY").gold == {"H"}


def test_a_miss_on_the_last_turn_leaves_the_token():
    state = after(LATE_MISS)
    assert (state.result, state.token, state.turns_left) == (Result.PLAYING, Token.ACTIVE, 0)


def test_a_repeated_letter_fills_its_boxes_from_the_left():
    puzzle = {"grid": "EWLRAHULCKTCIYED", "answer": "CLUCK"}
    once = after("CAT +C", **puzzle)
    assert (once.boxes, once.outlined, once.active_tiles("C")) == ("C____", {"C"}, 1)
    twice = after("CAT +C ACE +C", **puzzle)
    assert (twice.boxes, twice.outlined, twice.active_tiles("C")) == ("C__C_", set(), 0)


def test_playing_on_has_no_turn_limit_and_stays_a_loss():
    state = after(f"{LOSS} play_on CAKE LAKE {WIN}")
    assert (state.result, state.score, state.answer_known) == (Result.LOST, 0, True)
    assert state.medals == after(LOSS).medals


@pytest.mark.parametrize(
    ("line", "step", "reason"),
    [
        ("", "FRANCS", Reason.TOO_LONG),
        ("", "QUIZ", Reason.NO_TILE),
        ("", "A_", Reason.NO_TILE),
        ("FANCY +N", "NOSE", Reason.NO_TILE),
        ("", "TOOT", Reason.TILE_REUSED),
        ("", "ZYG", Reason.UNKNOWN_WORD),
        ("", "E", Reason.UNKNOWN_WORD),
        ("LAZY", "LAZY", Reason.REPEATED),
        (f"{LOSS} play_on CAKE", "CAKE", Reason.REPEATED),
        ("FANCY", "COZY", Reason.GOLD_PENDING),
        ("LAZY FANCY", "?O", Reason.GOLD_PENDING),
        ("FANCY", "+F", Reason.NOT_GOLD),
        ("THORN +N", "+H", Reason.NOT_GOLD),
        ("", "?N", Reason.TOKEN_LOCKED),
        ("LAZY ?N", "?O", Reason.TOKEN_GONE),
        (f"{LOSS} play_on", "?O", Reason.TOKEN_GONE),
        ("LAZY FANCY +N", "?N", Reason.NO_TILE),
        ("LAZY", "?AC", Reason.NO_TILE),
        (LATE_MISS, "HAZY", Reason.NO_TURNS),
        (LOSS, "COZY", Reason.LOST),
        ("LAZY", "reveal", Reason.NOT_LOST),
        ("LAZY", "play_on", Reason.NOT_LOST),
        (f"{LOSS} play_on", "play_on", Reason.ALREADY_PLAYING_ON),
        (f"{LOSS} reveal", "play_on", Reason.FINISHED),
        (WIN, "LAZY", Reason.FINISHED),
    ],
)
def test_a_refusal_names_its_cause(line, step, reason):
    with pytest.raises(Illegal) as refusal:
        take_step(after(line), steps(step)[0], {"E", "COZY", "HAZY", "LAZY"})
    assert refusal.value.reason is reason


@pytest.mark.parametrize("word", "AIO")
def test_three_single_letters_are_words_in_any_dictionary(word):
    assert take_step(START, Step(Do.WORD, word), set()).words == (word,)


@pytest.mark.parametrize(
    ("points", "medal"),
    [(119, "duck"), (120, "bronze"), (159, "bronze"), (160, "silver"), (199, "silver")],
)
def test_medals_change_at_their_thresholds(points, medal):
    assert medal_for(points) == medal


def test_quiz_is_gold():
    assert ENGLISH.points("QUIZ") == 280
    assert medal_for(280) is medal_for(200) is Medal.GOLD
