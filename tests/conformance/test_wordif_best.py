from datetime import date

import pytest

from puzzles.rules.attempt import Result, State, take_step
from puzzles.rules.languages import ENGLISH
from puzzles.rules.solver import solve
from puzzles.rules.vocabulary import Vocabulary
from tests.conformance.cases import case_file, read_cases

CASES = read_cases("wordif-best.jsonl")
WORDS = Vocabulary(ENGLISH, case_file("enable2k.txt").read_text(encoding="utf-8").upper().split())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("id"))
def test_solver_finds_the_best_score_and_a_line_that_earns_it(case):
    state = State(ENGLISH, date.fromisoformat(case["date"]), case["grid"], case["answer"])

    solution = solve(state, WORDS)

    assert (solution.score if solution else 0) == case["best"]
    for step in solution.steps if solution else ():
        state = take_step(state, step, WORDS)
    assert (state.result is Result.WON) == bool(case["best"])
    assert state.score == case["best"]
