from datetime import date

import pytest

from core.refusals import Illegal
from puzzles.rules.attempt import Do, State, Step, take_step
from puzzles.rules.languages import ENGLISH
from tests.conformance.cases import case_file, read_cases

CASES = read_cases("wordif.jsonl")
WORDS = frozenset(case_file("enable2k.txt").read_text(encoding="utf-8").upper().split())


def described(state):
    return {
        "result": state.result,
        "boxes": state.boxes,
        "gold": "".join(sorted(state.gold)),
        "outlined": "".join(sorted(state.outlined)),
        "turns_used": len(state.words),
        "bonus": state.bonus,
        "token": state.token,
        "score": state.score,
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("id"))
def test_every_step_ends_as_recorded(case):
    state = State(ENGLISH, date.fromisoformat(case["date"]), case["grid"], case["answer"])
    for step in case["steps"]:
        try:
            state = take_step(state, Step(Do(step["do"]), step["with"]), WORDS)
        except Illegal:
            assert not step["accepted"], step
        else:
            assert step["accepted"], step
        if "points" in step:
            assert ENGLISH.points(state.words[-1]) == step["points"]
        if "medal" in step:
            assert state.medals[-1] == step["medal"]
        assert {key: described(state)[key] for key in step["then"]} == step["then"], step
