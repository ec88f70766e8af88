"""The bots' ladder: the accounts that programs play, among the computer's levels."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.numbers import shared_ranks
from games.engine.ladder import ratings
from games.engine.levels import Level
from games.models import Pool, Rating
from players.rules.faces import Face, Kind


@dataclass(frozen=True, slots=True)
class Rung:
    rank: int
    face: Face
    points: int
    rating: Rating | None  # an account's
    level: Level | None  # or the computer's


def ladder_in(language: str, names: Mapping[Level, str]) -> list[Rung]:
    """The best first; equals share a rank. The levels need no accounts to be listed."""
    rated = Rating.objects.filter(pool=Pool.BOTS, language=language, player__is_active=True)
    accounts, levels = list(rated.select_related("player")), ratings()
    ranks = shared_ranks([*(one.points for one in accounts), *levels.values()])
    rungs = [Rung(ranks[one.points], one.player.face, one.points, one, None) for one in accounts]
    rungs += [
        Rung(ranks[points], Face(level, names[level], kind=Kind.COMPUTER), points, None, level)
        for level, points in levels.items()
    ]
    return sorted(rungs, key=lambda rung: (rung.rank, rung.face.name.lower()))
