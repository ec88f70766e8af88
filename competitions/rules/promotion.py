"""Who goes up and down when a season ends, and in what order they start the next."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

UP, STAY, DOWN = -1, 0, 1  # what is added to a tier's number
_MOVING = 2  # the most who leave one division in one direction


@dataclass(frozen=True, slots=True)
class Finish:
    """Where a player ended a season."""

    player: int
    tier: int
    position: int  # in their division, from 1, with shared ranks parted by `seed`
    size: int  # of their division
    points: int
    spread: int
    seed: int  # their place in the whole league at the season's start, from 1

    @property
    def form(self) -> tuple[float, float, int]:
        """Compares players of divisions that differ in size. The best sorts first."""
        games = self.size - 1
        return -self.points / games, -self.spread / games, self.seed


@dataclass(frozen=True)
class Zone:
    """The places at one end of a division that change tier."""

    sure: int = 0
    maybe: int = 0  # the next place, if it depends on how the tier's other divisions end


def zones(shape: Sequence[int], tier: int) -> tuple[Zone, Zone]:
    """Those who go up and down from a division of `tier`. `shape` counts each tier's divisions."""

    def zone(neighbour: int) -> Zone:
        if not 1 <= neighbour <= len(shape):
            return Zone()
        here = shape[tier - 1]
        sure, over = divmod(_MOVING * min(here, shape[neighbour - 1]), here)
        return Zone(sure, int(over > 0))

    return zone(tier + UP), zone(tier + DOWN)


def moves(finishes: Iterable[Finish]) -> dict[int, int]:
    """`UP` or `DOWN` for each player who changes tier."""
    firsts, lasts = defaultdict(list), defaultdict(list)
    for finish in finishes:
        if finish.position <= _MOVING:
            firsts[finish.tier].append(finish)
        if finish.position > finish.size - _MOVING:
            lasts[finish.tier].append(finish)
    moved: dict[int, int] = {}
    for tier, falling in lasts.items():
        rising = sorted(firsts[tier + 1], key=lambda one: (one.position, one.form))
        falling.sort(key=lambda one: (one.position - one.size, one.form), reverse=True)
        for up, down in zip(rising, falling, strict=False):
            moved |= {up.player: UP, down.player: DOWN}
    return moved


def earned_tiers(last: Iterable[tuple[Finish, int]]) -> dict[int, int]:
    """The tier that each finish and its move earned, with each tier's best player first.

    That is the order in which they fill vacancies above: those who held their place in the tier,
    then those who have just come down to it, then those who have just come up.
    """

    def claim(entry: tuple[Finish, int]) -> tuple[object, ...]:
        finish, move = entry
        return finish.tier + move, (STAY, DOWN, UP).index(move), finish.position, finish.form

    return {finish.player: finish.tier + move for finish, move in sorted(last, key=claim)}
