from django.db import models

from players.models.player import Player


class Change(models.Model):
    """A part of a player's change counter, which is the sum of their rows."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    count = models.PositiveBigIntegerField(default=1)

    class Meta:
        indexes = [models.Index(fields=["player", "count"], name="change_counter")]

    def __str__(self) -> str:
        return f"{self.count} for {self.player}"
