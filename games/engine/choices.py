"""What an analysis says about a turn. Reading one needs no numba."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

from games.rules.board import Board, letters_of, runs_formed
from games.rules.tiles import RACK_SIZE, Rack
from games.rules.turns import Action, Play


class _Scored(Protocol):
    @property
    def action(self) -> Action: ...
    @property
    def points(self) -> int: ...


_S = TypeVar("_S", bound=_Scored)

# Stored with each review. Raise it when the engine values a turn or a draw differently.
ENGINE_VERSION = 3


@dataclass(frozen=True, slots=True)
class Choice:
    action: Action
    points: int
    kept: Rack
    cost: int = 0  # the points that it gives up against the best choice, with what follows counted
    defends: bool = False  # it looks worse than another, and makes that up in the replies

    @property
    def is_bingo(self) -> bool:
        return is_bingo(self.action)


@dataclass(frozen=True, slots=True)
class Analysis:
    taken: Choice
    best: tuple[Choice, ...]  # best first; the top score and the best bingo are always among them
    luck: int = 0  # how much better the rack was than its last draw promised

    def known(self, action: Action) -> Choice | None:
        """The choice that takes this action, if it is among those that were kept."""
        return next((it for it in (self.taken, *self.best) if _same(it.action, action)), None)

    @property
    def missed_bingo(self) -> Choice | None:
        """A bingo that would have been better than the turn taken, unless that was one too."""
        better = (it for it in self.best if it.is_bingo and it.cost < self.taken.cost)
        return None if self.taken.is_bingo else next(better, None)

    def alternatives(self, board: Board) -> list[Choice]:
        """The best choices that differ from each other and from the turn taken, best first."""
        ranked = sorted((self.taken, *self.best), key=lambda it: it.cost)
        return [it for it in distinct(ranked, board) if it != self.taken]


def is_bingo(action: Action) -> bool:
    return isinstance(action, Play) and len(action.placements) == RACK_SIZE


def _same(one: Action, other: Action) -> bool:
    if isinstance(one, Play) and isinstance(other, Play):
        return set(one.placements) == set(other.placements)
    return one == other


def distinct(best_first: Iterable[_S], board: Board) -> Iterator[_S]:
    """Leaves out a word that has come before, wherever it lies and whichever tiles are blanks.

    It may come again for more points, which is a real choice between points and what follows.
    """
    most: dict[object, int] = {}
    for it in best_first:
        idea: object = it.action
        if isinstance(it.action, Play):
            idea = letters_of(runs_formed(board, it.action.placements)[0]), is_bingo(it.action)
        if it.points > most.get(idea, -1):
            most[idea] = it.points
            yield it
