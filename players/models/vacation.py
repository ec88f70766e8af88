from datetime import date, timedelta

from django.db import models
from django.db.models import F, Q

from players.models.player import Player


class Vacation(models.Model):
    """Days on which a player's clocks stand still. A player's vacations never overlap in time."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="vacations", db_index=False)
    # What it costs: whole days of the zone that it was booked in.
    first_day = models.DateField()
    last_day = models.DateField()
    time_zone = models.CharField(max_length=64, default="UTC")
    # What it pauses, as in an outage. Either may lie in the future.
    began = models.DateTimeField()
    ended = models.DateTimeField()

    class Meta:
        ordering = ["began"]
        indexes = [models.Index(fields=["player", "ended"], name="vacations_by_end")]
        constraints = [
            models.CheckConstraint(
                condition=Q(first_day__lte=F("last_day"), began__lte=F("ended")),
                name="vacation_runs_forwards",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.first_day} – {self.last_day}"

    @property
    def days(self) -> list[date]:
        length = (self.last_day - self.first_day).days + 1
        return [self.first_day + timedelta(day) for day in range(length)]
