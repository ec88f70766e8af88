"""What a player can tell from the words that they have played. It holds no secret."""

from collections.abc import Iterable
from dataclasses import dataclass

from puzzles.rules.attempt import Do, State, Step, take_step


@dataclass(frozen=True, slots=True)
class Clues:
    misses: frozenset[int] = frozenset()  # the turns, from 0, whose word had no gold
    ruled_out: frozenset[str] = frozenset()  # letters that were played and did not turn gold


def clues_after(start: State, steps: Iterable[Step]) -> Clues:
    """A state alone cannot tell: with twin tiles, it matters when a letter was placed."""
    state = start
    misses: set[int] = set()
    ruled_out: set[str] = set()
    for step in steps:
        state = take_step(state, step, None)
        if step.do is Do.WORD:
            ruled_out |= set(step.text) - state.gold
            if not state.gold and not state.playing_on:
                misses.add(len(state.words) - 1)
    return Clues(frozenset(misses), frozenset(ruled_out))
