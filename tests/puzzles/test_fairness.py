from random import Random

import pytest

from puzzles.queries.lexicons import current_standard
from puzzles.rules.attempt import State
from puzzles.rules.fairness import Rule, check_answer, check_grid, check_puzzle, is_inflected
from puzzles.rules.generator import best_grid, generate
from puzzles.rules.languages import ENGLISH
from tests.puzzles.curating import TODAY
from tests.puzzles.notation import ANSWER, GRID


@pytest.fixture
def lexicon(db):
    return current_standard(ENGLISH).lexicon


def failed(findings):
    return {finding.rule for finding in findings if not finding.passed}


def test_worked_example_passes_every_rule(lexicon):
    findings = check_puzzle(State(ENGLISH, TODAY, GRID, ANSWER), lexicon)

    listed = [rule for rule in Rule if rule is not Rule.NOT_THE_EXAMPLE]
    assert [finding.rule for finding in findings] == listed
    assert not failed(findings)


@pytest.mark.parametrize(
    ("answer", "rules"),
    [
        ("WHORE", {Rule.NOT_BLOCKED, Rule.COMMON_ANSWER}),
        ("TXAES", {Rule.IS_WORD, Rule.COMMON_ANSWER, Rule.BOTH_SPELLINGS}),
        ("FJORD", {Rule.COMMON_ANSWER}),
        ("HOURS", {Rule.PLAIN_ANSWER}),
        ("LIKED", {Rule.PLAIN_ANSWER}),
        ("CHESS", {Rule.DISTINCT_ANSWER}),
        ("FIBRE", {Rule.BOTH_SPELLINGS}),
    ],
)
def test_unfit_answer_fails_just_its_rules(lexicon, answer, rules):
    assert failed(check_answer(answer, lexicon)) == rules


@pytest.mark.parametrize(
    ("grid", "answer", "rule"),
    [
        ("ACEFGHIKLNORSTYY", "NORTH", Rule.DISTINCT_TILES),
        ("ACEFGHIKLNORSTYU", "NORTH", Rule.FOUR_VOWELS),
        ("ACEFGHIKLNORSTYQ", "NORTH", Rule.Q_WITH_U),
        ("ADGIJNOPQTUXVWZK", "AUDIO", Rule.NO_DEAD_END),
        ("QUOTEABCDHLMNPRS", "QUOTE", Rule.NO_DEAD_END),
        ("NORTHUIAJQXZVKWF", "NORTH", Rule.ENOUGH_WORDS),
        ("NORTHUIAJQXZVKWF", "NORTH", Rule.ENOUGH_ANSWERS),
        ("NORTHAEILSDGBCMP", "NORTH", Rule.TOP_SCORE_IN_REACH),
        ("GLYPHQQQQQQQQQQQ", "GLYPH", Rule.WINNABLE),
    ],
)
def test_unfair_grid_fails_its_rule(lexicon, grid, answer, rule):
    assert rule in failed(check_grid(State(ENGLISH, TODAY, grid, answer), lexicon))


@pytest.mark.parametrize(
    ("word", "inflected"),
    [("TRIES", True), ("BOXES", True), ("ASKED", True), ("BLESS", False), ("FOCUS", False)],
)
def test_inflection_needs_a_stem(word, inflected):
    assert is_inflected(word, {"TRY", "BOX", "ASK", "BLES"}) is inflected


def test_pool_has_over_900_answers_that_all_pass(lexicon):
    answers = ENGLISH.answers

    assert len(set(answers)) == len(answers) >= 900
    assert [word for word in answers if failed(check_answer(word, lexicon))] == []
    assert not {"SLAVE", "LYNCH", "TEXAS", "HENRY"} & set(answers)


@pytest.mark.parametrize("seed", range(10))
def test_generated_puzzle_is_fair(lexicon, seed):
    random = Random(seed)

    puzzle = generate(TODAY, random.sample(ENGLISH.answers, 5), lexicon, random)

    assert not failed(check_puzzle(puzzle, lexicon))
    assert len(puzzle.grid) == 16
    assert set(puzzle.answer) < set(puzzle.grid)


def test_generator_passes_over_answers_with_no_fair_grid(lexicon):
    assert generate(TODAY, ["HOURS", "QUOTE", "NORTH"], lexicon, Random(1)).answer == "NORTH"


@pytest.mark.parametrize("answer", ["CHESS", "AUDIO", "QUOTE"])
def test_answer_with_no_fair_grid_still_gets_one_that_may_be_published(lexicon, answer):
    grid = best_grid(TODAY, answer, lexicon, Random(1))

    assert len(grid) == 16
    assert not any(
        finding.refuses for finding in check_grid(State(ENGLISH, TODAY, grid, answer), lexicon)
    )
