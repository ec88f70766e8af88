"""A first try is a game between the solver and the position, on the scale of the games' ratings."""

from typing import NamedTuple

from openskill.models import BradleyTerryFull

_MODEL = BradleyTerryFull(beta=124, tau=10)


class Strength(NamedTuple):
    mu: float
    sigma: float


NEW_SOLVER = Strength(1500, 250)
NEW_POSITION_SIGMA = 150


def rated(solver: Strength, position: Strength, *, solved: bool) -> tuple[Strength, Strength]:
    teams = [[_MODEL.rating(*solver)], [_MODEL.rating(*position)]]
    [one], [other] = _MODEL.rate(teams, ranks=[float(not solved), float(solved)])
    return Strength(one.mu, one.sigma), Strength(other.mu, other.sigma)
