from dataclasses import dataclass

from django.db.models import Max

from players.models import Player
from puzzles.models import Attempt
from puzzles.records import SUMS, Totals


@dataclass(frozen=True, slots=True)
class Statistics:
    totals: Totals
    best: int

    @property
    def average(self) -> int:
        """A loss counts as 0."""
        return round(self.totals.points / (self.totals.played or 1))

    @property
    def percent_won(self) -> int:
        return round(100 * self.totals.wins / (self.totals.played or 1))


def statistics_of(player: Player) -> Statistics:
    """Call `attempts.expire_overdue` first, or an abandoned attempt may not be counted yet."""
    row = (
        Attempt.objects.filter(player=player)
        .ended()
        .aggregate(**SUMS, best=Max("score", default=0))
    )
    return Statistics(Totals.of(row), row["best"])
