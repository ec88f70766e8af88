"""Rebuilds an attempt from its steps."""

from core.refusals import Illegal
from puzzles.models import Attempt
from puzzles.rules.attempt import State, replay
from puzzles.rules.clues import Clues, clues_after


def replay_attempt(attempt: Attempt) -> State:
    """The state that the attempt's steps lead to. Raises `Illegal` if they cannot be replayed."""
    return replay(attempt.puzzle.start, attempt.steps_taken())


def clues_of(attempt: Attempt | None) -> Clues:
    if not attempt:
        return Clues()
    # Another tab may have taken a step since the attempt was read.
    return clues_after(attempt.puzzle.start, attempt.steps_taken()[: attempt.step_count])


def differences(attempt: Attempt) -> list[str]:
    """The stored columns that a replay does not bear out. Empty for a sound attempt."""
    try:
        expected = Attempt.columns_for(replay_attempt(attempt))
    except (Illegal, ValueError):
        return ["steps"]
    expected |= {
        "step_count": len(attempt.steps.all()),
        "date": attempt.puzzle.date,
        "language": attempt.puzzle.language,
    }
    return [name for name, value in expected.items() if getattr(attempt, name) != value]
