from django.conf import settings
from django.db import models


class Insight(models.Model):
    """One player's sums over one reviewed game. It also marks that review as read."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+", db_index=False)
    reviewed_at = models.DateTimeField()  # when the review that was read had been completed
    ended_at = models.DateTimeField()
    language = models.CharField(max_length=8)

    opening_turns = models.PositiveIntegerField()
    opening_lost = models.PositiveIntegerField()
    middle_turns = models.PositiveIntegerField()
    middle_lost = models.PositiveIntegerField()
    end_turns = models.PositiveIntegerField()
    end_lost = models.PositiveIntegerField()
    bingos_found = models.PositiveIntegerField()
    bingos_missed = models.PositiveIntegerField()
    missed_words = models.JSONField(default=list)  # short ones, as [word, turn from 1]
    played_words = models.JSONField(default=list)  # short ones

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], name="one_insight_a_seat")
        ]
        indexes = [models.Index(fields=["player", "ended_at"], name="insight_player_ended")]

    def __str__(self) -> str:
        return f"Insight into game {self.game_id}"
