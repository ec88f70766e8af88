"""How published puzzles went."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Avg, Count, F, Max, Q

from core.numbers import rounded
from puzzles.models import Attempt, Puzzle
from puzzles.rules.attempt import Result

_BAND = 200


@dataclass(frozen=True, slots=True)
class Results:
    """Of the attempts begun on the day by people who had not seen the answer."""

    plays: int
    ended: int
    wins: int
    average: float | None  # of the wins
    best: int

    @property
    def win_rate(self) -> int | None:
        return rounded(100 * self.wins / self.ended) if self.ended else None


@dataclass(frozen=True, slots=True)
class Band:
    low: int
    high: int
    wins: int


def results_of(puzzles: Iterable[Puzzle]) -> dict[int, Results]:
    """By puzzle id, for those that have been played."""
    won = Q(result=Result.WON)
    rows = (
        Attempt.objects.filter(puzzle__in=puzzles, counts=True, unranked=False)
        .values_list("puzzle")
        .annotate(
            plays=Count("pk"),
            ended=Count("pk", filter=~Q(result=Result.PLAYING)),
            won=Count("pk", filter=won),
            average=Avg("score", filter=won),
            best=Max("score"),
        )
    )
    return {pk: Results(*figures) for pk, *figures in rows}


def score_bands(puzzle: Puzzle) -> list[Band]:
    """The winning scores, from the highest band that has one down to the lowest."""
    wins = puzzle.attempts.filter(counts=True, unranked=False, result=Result.WON)
    counts = dict(wins.annotate(band=F("score") / _BAND).values_list("band").annotate(Count("pk")))
    bands = range(max(counts), min(counts) - 1, -1) if counts else ()
    return [Band(band * _BAND, (band + 1) * _BAND - 1, counts.get(band, 0)) for band in bands]
