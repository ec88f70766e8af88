"""What an analysis says about a turn. Reading one needs no numba."""

from dataclasses import dataclass

from games.rules.tiles import RACK_SIZE, Rack
from games.rules.turns import Action, Play


@dataclass(frozen=True, slots=True)
class Choice:
    action: Action
    points: int
    kept: Rack
    cost: int = 0  # the points that it gives up against the best choice, kept tiles counted

    @property
    def is_bingo(self) -> bool:
        return isinstance(self.action, Play) and len(self.action.placements) == RACK_SIZE


@dataclass(frozen=True, slots=True)
class Analysis:
    taken: Choice
    best: tuple[Choice, ...]  # best first; the top score and the best bingo are always among them

    @property
    def missed_bingo(self) -> Choice | None:
        """A bingo that would have been better than the turn taken, unless that was one too."""
        better = (it for it in self.best if it.is_bingo and it.cost < self.taken.cost)
        return None if self.taken.is_bingo else next(better, None)

    def cost_of(self, play: Choice, *, endgame: bool) -> int | None:
        """What another play gives up, if it is the equal of a choice that was weighed."""

        def likeness(choice: Choice) -> object:
            # Until the endgame, a play's worth is only its points and the tiles that it keeps.
            if endgame and isinstance(choice.action, Play):
                return frozenset(choice.action.placements)
            return type(choice.action), choice.points, sorted(choice.kept)

        alike = (it for it in (self.taken, *self.best) if likeness(it) == likeness(play))
        return next((it.cost for it in alike), None)
