from django.conf import settings
from django.db import models

from puzzles.rules.streaks import Dates


class Record(models.Model):
    """A player's whole history in one row, so that tables cost the same after years of play.

    It is worked out afresh from their attempts whenever one ends.
    """

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="wordif_record"
    )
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

    def __str__(self) -> str:
        return f"Wordif record of {self.player}"

    @property
    def won(self) -> Dates:
        return Dates(self.last_won, int.from_bytes(self.won_bits)) if self.last_won else Dates()

    @won.setter
    def won(self, dates: Dates) -> None:
        self.last_won = dates.last if dates.bits else None
        self.won_bits = dates.bits.to_bytes((dates.bits.bit_length() + 7) // 8)
