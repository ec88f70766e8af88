from dataclasses import replace
from datetime import date
from functools import cache
from random import Random

import pytest

from core.refusals import Illegal
from puzzles.rules.attempt import Do, Result, State, Step, replay, take_step
from puzzles.rules.languages import ENGLISH
from puzzles.rules.solver import Advice, review, solve
from puzzles.rules.vocabulary import Vocabulary
from tests.puzzles.notation import ANSWER, GRID, steps

NEW_RULE, OLD_RULE = date(2026, 10, 25), date(2026, 10, 24)
START = State(ENGLISH, NEW_RULE, GRID, ANSWER)


def vocabulary(text):
    return Vocabulary(ENGLISH, text.split())


def best_by_trying_everything(start, words):
    every_step = [Step(Do.WORD, word) for word in words.words] + [
        Step(do, letter) for do in (Do.COLLECT, Do.GUESS) for letter in set(start.answer)
    ]

    @cache
    def best(state):
        if state.result is not Result.PLAYING:
            return state.score
        scores = [0]
        for step in every_step:
            try:
                after = take_step(state, step, words)
            except Illegal:
                continue
            # The order of past words changes nothing, and forgetting it keeps the search small.
            scores.append(best(replace(after, words=tuple(sorted(after.words)))))
        return max(scores)

    return best(start)


@pytest.mark.parametrize("seed", range(24))
def test_solver_agrees_with_trying_every_game(seed):
    random = Random(seed)
    answer = "".join(random.choices("BCFJN", k=5))
    grid = answer + "".join(random.choices("BCFJNKXZT", k=11))
    words = Vocabulary(
        ENGLISH, ["".join(random.sample(grid, random.randint(2, 4))) for _ in range(7)]
    )
    start = State(ENGLISH, (NEW_RULE, OLD_RULE)[seed % 2], grid, answer)

    solution = solve(start, words)

    assert (solution.score if solution else 0) == best_by_trying_everything(start, words)
    if solution:
        assert replay(start, solution.steps).score == solution.score


@pytest.mark.parametrize("day", [NEW_RULE, OLD_RULE])
def test_best_line_misses_on_purpose_when_that_pays(day):
    solution = solve(State(ENGLISH, day, GRID, ANSWER), vocabulary("LAZY AN GO ARE AT HE"))

    assert solution.score == 240 + 100 + 70 + 60 + 40 + 4 * 50
    assert solution.steps[0] == Step(Do.WORD, "LAZY")


def test_puzzle_with_two_letters_that_fit_no_word_has_no_solution():
    assert solve(START, vocabulary("LAZY FAKE AN ARE")) is None


def test_grid_without_the_answers_tiles_has_no_solution():
    start = State(ENGLISH, NEW_RULE, GRID.replace("N", "B"), ANSWER)

    assert solve(start, vocabulary("LAZY GO ARE AT HE")) is None


def test_review_offers_the_best_word_that_collects_the_same_letter():
    advice = review(START, steps("AN +N COZY +O"), vocabulary("AN FANCY CAN HAZY COZY"))

    assert advice == [Advice("AN", "N", False, "FANCY"), Advice("COZY", "O", False, None)]


def test_review_uses_only_tiles_that_were_active():
    advice = review(START, steps("AN +N GO +O"), vocabulary("ZONE COG"))

    assert [turn.better for turn in advice] == ["ZONE", "COG"]


def test_review_offers_no_word_twice_and_none_that_was_played_later():
    two_misses = review(START, steps("LAZY FAKE"), vocabulary("COZY HAZY"))
    played_later = review(START, steps("FAKE HAZY"), vocabulary("HAZY"))

    assert [turn.better for turn in two_misses] == ["HAZY", "COZY"]
    assert played_later[0].better is None


def test_review_of_a_miss_offers_a_word_that_finds_a_letter():
    advice = review(START, steps("FAKE"), vocabulary("LAZY CHEF"))

    assert advice == [Advice("FAKE", "", True, "CHEF")]


def test_review_leaves_out_words_made_while_playing_on():
    advice = review(START, steps("LAZY FAKE play_on AN +N"), vocabulary("FANCY"))

    assert [(turn.word, turn.collected) for turn in advice] == [("LAZY", ""), ("FAKE", "")]
