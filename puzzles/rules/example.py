"""The example: the last two turns of a puzzle, played by the same rules as any other."""

from collections.abc import Container
from contextlib import suppress

from core.refusals import Illegal
from puzzles.rules.attempt import Do, State, Step, take_step
from puzzles.rules.languages import Language
from puzzles.rules.scoring import MISS_CLEARS_BONUS_FROM


def start_of(language: Language) -> State:
    example = language.example
    return State(language, MISS_CLEARS_BONUS_FROM, example["grid"], example["answer"])


def opening_of(language: Language) -> list[Step]:
    """The steps that were taken before the learner's first."""
    return [
        step
        for word, letter in language.example["played"]
        for step in (Step(Do.WORD, word), Step(Do.COLLECT, letter))
    ]


def suggestion(state: State, dictionary: Container[str]) -> str:
    """A word that would turn a letter gold now. Empty if a host has removed those that would."""
    for word in state.language.example["suggested"]:
        with suppress(Illegal):
            if take_step(state, Step(Do.WORD, word), dictionary).gold:
                return word
    return ""
