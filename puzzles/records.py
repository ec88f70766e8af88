"""Sums over attempts, and the one row for each player that keeps them ready."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from django.db.models import Aggregate, Count, Q, Sum

from puzzles.models import Attempt, Record
from puzzles.rules.attempt import Result
from puzzles.rules.scoring import TROPHY_SCORE, Medal
from puzzles.rules.streaks import Dates

SUMS: dict[str, Aggregate] = {
    "played": Count("*"),
    "wins": Count("date", filter=Q(result=Result.WON.value)),
    "points": Sum("score", default=0),
    "trophies": Count("date", filter=Q(score__gte=TROPHY_SCORE)),
    "guest_plays": Count("date", filter=Q(played_as_guest=True)),
    **{medal.value: Sum(f"{medal}s", default=0) for medal in Medal},
}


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


def refresh_record(player_id: int) -> None:
    """Work the player's record out again. Call it, with the player locked, when results change."""
    attempts = Attempt.objects.filter(player=player_id)
    record = Record(player_id=player_id, **attempts.ranked().aggregate(**SUMS))
    wins = attempts.ended().filter(result=Result.WON.value)
    record.won = Dates.of(wins.values_list("date", flat=True))
    Record.objects.bulk_create(
        [record],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=[*SUMS, "last_won", "won_bits"],
    )
