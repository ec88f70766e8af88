"""A player's results, summed."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any

from django.db.models import Max, QuerySet

from core.numbers import rounded
from core.prepared import prepared
from players.models import Player
from puzzles.models import Attempt
from puzzles.models.attempt import AttemptQuerySet
from puzzles.models.record import SUMS
from puzzles.queries.streaks import Streak, streak_of
from puzzles.rules.languages import LANGUAGES, Language
from puzzles.rules.scoring import Medal


@dataclass(frozen=True, slots=True)
class Totals:
    played: int = 0
    wins: int = 0
    points: int = 0
    trophies: int = 0
    gold: int = 0
    silver: int = 0
    bronze: int = 0
    duck: int = 0
    guest_plays: int = 0

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "Totals":
        return cls(**{name: row[name] for name in SUMS})

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def __sub__(self, other: "Totals") -> "Totals":
        return Totals(*(getattr(self, f.name) - getattr(other, f.name) for f in fields(self)))

    @property
    def medals(self) -> list[tuple[Medal, int]]:
        return [(medal, getattr(self, medal)) for medal in Medal]


@dataclass(frozen=True, slots=True)
class Statistics:
    totals: Totals
    best: int

    @property
    def average(self) -> int:
        """A loss counts as 0."""
        return rounded(self.totals.points / (self.totals.played or 1))

    @property
    def percent_won(self) -> int:
        return rounded(100 * self.totals.wins / (self.totals.played or 1))


@dataclass(frozen=True, slots=True)
class Career:
    language: Language
    statistics: Statistics
    streak: Streak


def statistics_in(ended: AttemptQuerySet) -> Statistics:
    row = ended.aggregate(**SUMS, best=Max("score", default=0))
    return Statistics(Totals.of(row), row["best"])


def careers_of(player: Player, now: datetime, until: date) -> list[Career]:
    """One for each language in which the player has a result by the viewer's date, `until`.

    Call `attempts.expire_overdue` first, or an abandoned attempt may not be counted yet.
    """
    rows = {row["language"]: row for row in _sums_by_language(player, until)}
    return [
        Career(
            language,
            Statistics(Totals.of(row), row["best"]),
            streak_of(language, player, now, until),
        )
        for code, language in LANGUAGES.items()
        if (row := rows.get(code))
    ]


@prepared
def _sums_by_language(player: Player, until: date) -> QuerySet[Attempt, Any]:
    ended = Attempt.objects.filter(player=player, date__lte=until).ended()
    return ended.values("language").annotate(**SUMS, best=Max("score"))
