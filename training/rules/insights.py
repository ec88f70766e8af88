"""What one reviewed game says about one of its players."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from games.engine.choices import Analysis
from games.rules.board import Board, letters_of, runs_formed
from games.rules.tiles import RACK_SIZE
from games.rules.turns import Action, Play, State

_OPENING_TURNS = 3  # of each player
_SHORT = 3  # tiles
_WORTH_KNOWING = 5  # points that a turn must have cost for its word to count as missed


class Phase(StrEnum):
    OPENING = auto()
    MIDDLE = auto()
    END = auto()


@dataclass
class Tally:
    turns: dict[Phase, int] = field(default_factory=lambda: dict.fromkeys(Phase, 0))
    lost: dict[Phase, int] = field(default_factory=lambda: dict.fromkeys(Phase, 0))
    bingos_found: int = 0
    bingos_missed: int = 0
    # Each short word that a better play needed, with the turn's number from 1.
    missed_words: list[tuple[str, int]] = field(default_factory=list)
    played_words: set[str] = field(default_factory=set)


@dataclass(frozen=True, slots=True)
class MissedWord:
    word: str
    times: int
    game_id: int  # where it was last missed
    turn: int


def tally(turns: Iterable[tuple[State, Analysis]], seat: int) -> Tally:
    """`turns` are both players', each with the state before it."""
    sums = Tally()
    for step, (before, analysis) in enumerate(turns):
        if before.to_move != seat:
            continue
        phase = _phase(step, len(before.bag))
        sums.turns[phase] += 1
        sums.lost[phase] += analysis.taken.cost
        sums.bingos_found += analysis.taken.is_bingo
        sums.bingos_missed += analysis.missed_bingo is not None
        played = _short_words(before.board, analysis.taken.action)
        sums.played_words |= played
        if analysis.taken.cost >= _WORTH_KNOWING:
            needed = _short_words(before.board, analysis.best[0].action)
            sums.missed_words += [(word, step + 1) for word in sorted(needed - played)]
    return sums


def still_missed(
    newest_first: Iterable[tuple[int, Sequence[tuple[str, int]], Iterable[str]]],
) -> list[MissedWord]:
    """The words missed twice or more since the last game in which the player used them.

    Each game is its id, its missed words and its played words. The most missed word comes first.
    """
    used: set[str] = set()
    misses: dict[str, list[tuple[int, int]]] = {}
    for game_id, missed, played in newest_first:
        used.update(played)
        for word, turn in reversed(missed):
            if word not in used:
                misses.setdefault(word, []).append((game_id, turn))
    found = (MissedWord(word, len(at), *at[0]) for word, at in misses.items() if len(at) > 1)
    return sorted(found, key=lambda it: -it.times)


def _phase(step: int, bag_size: int) -> Phase:
    if step < 2 * _OPENING_TURNS:
        return Phase.OPENING
    return Phase.END if bag_size <= RACK_SIZE else Phase.MIDDLE


def _short_words(board: Board, action: Action) -> set[str]:
    runs = runs_formed(board, action.placements) if isinstance(action, Play) else ()
    return {"".join(letters_of(run)) for run in runs if len(run) <= _SHORT}
