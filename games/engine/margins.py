"""A game's margin, split into luck and skill. It needs no numba."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.choices import Analysis


@dataclass(frozen=True, slots=True)
class Side:
    """One player's sums over a game."""

    turns: int
    lost: int  # the costs of their choices
    luck: int

    @classmethod
    def of(cls, analyses: Sequence[Analysis], seat: int) -> "Side":
        own = analyses[seat::2]
        return cls(len(own), sum(it.taken.cost for it in own), sum(it.luck for it in own))

    @property
    def lost_a_turn(self) -> float | None:
        return self.lost / self.turns if self.turns else None


@dataclass(frozen=True, slots=True)
class Split:
    """As one player sees it: `tiles`, `choices` and `rest` add up to their `margin`."""

    own: Side
    other: Side
    margin: int

    @classmethod
    def of(cls, analyses: Sequence[Analysis], seat: int, margin: int) -> "Split":
        return cls(Side.of(analyses, seat), Side.of(analyses, 1 - seat), margin)

    @property
    def tiles(self) -> int:
        return self.own.luck - self.other.luck

    @property
    def choices(self) -> int:
        return self.other.lost - self.own.lost

    @property
    def rest(self) -> int:
        """What neither explains: who had the extra turn, and how the board happened to open."""
        return self.margin - self.tiles - self.choices
