"""Judges the steps of the example. Nothing is stored: the page's address holds them."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.limits import Limit
from core.refusals import Illegal
from puzzles.refusals import IllegalStep
from puzzles.rules import example
from puzzles.rules.attempt import State, Step, replay, take_step
from puzzles.rules.clues import Clues, clues_after
from puzzles.rules.languages import Language
from puzzles.services.attempts import Dictionary
from words.queries.editions import current_edition

# Roomy, because a classroom of guests shares one address.
_TRIES = Limit("wordif-example", 300, 60)


@dataclass(frozen=True, slots=True)
class Position:
    state: State
    clues: Clues
    suggestion: str


def try_steps(language: Language, steps: Sequence[Step], sender: str) -> Position:
    """Where the learner's steps lead. Raises `Refused`."""
    if steps:
        _TRIES.spend(sender)
    dictionary = Dictionary(current_edition(language.dictionary).pk)
    start, opening = example.start_of(language), example.opening_of(language)
    state = replay(start, opening)
    try:
        for step in steps:
            state = take_step(state, step, dictionary)
    except Illegal as illegal:
        raise IllegalStep(illegal) from None
    clues = clues_after(start, [*opening, *steps])
    return Position(state, clues, example.suggestion(state, dictionary))
