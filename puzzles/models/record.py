from django.conf import settings
from django.db import models
from django.db.models import Aggregate, Count, Q, Sum

from puzzles.rules.attempt import Result
from puzzles.rules.scoring import TROPHY_SCORE, Medal
from puzzles.rules.streaks import Dates

# How a record's sums follow from attempts.
SUMS: dict[str, Aggregate] = {
    "played": Count("*"),
    "wins": Count("date", filter=Q(result=Result.WON.value)),
    "points": Sum("score", default=0),
    "trophies": Count("date", filter=Q(score__gte=TROPHY_SCORE)),
    "guest_plays": Count("date", filter=Q(played_as_guest=True)),
    **{medal.value: Sum(f"{medal}s", default=0) for medal in Medal},
}


class Record(models.Model):
    """A player's history in one language as one row, so that tables cost the same after years.

    It is worked out afresh from their attempts whenever one ends.
    """

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="wordif_records", db_index=False
    )
    language = models.CharField(max_length=2)
    last_won = models.DateField(null=True, db_index=True)
    won_bits = models.BinaryField(default=b"")

    # Sums over the ranked attempts.
    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    trophies = models.PositiveIntegerField(default=0)
    gold = models.PositiveIntegerField(default=0)
    silver = models.PositiveIntegerField(default=0)
    bronze = models.PositiveIntegerField(default=0)
    duck = models.PositiveIntegerField(default=0)
    guest_plays = models.PositiveIntegerField(default=0)

    # The latest date on whose evening the streak was looked at, to see if it needed a reminder.
    checked_on = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "language"], name="one_record_a_language")
        ]

    def __str__(self) -> str:
        return f"Wordif record of {self.player}"

    @property
    def won(self) -> Dates:
        return Dates(self.last_won, int.from_bytes(self.won_bits)) if self.last_won else Dates()

    @won.setter
    def won(self, dates: Dates) -> None:
        self.last_won = dates.last if dates.bits else None
        self.won_bits = dates.bits.to_bytes((dates.bits.bit_length() + 7) // 8)
