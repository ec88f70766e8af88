"""What keeps open pages current. None of it is a record of anything."""

from django.db import models
from django.db.models import Q

from players.models.player import Player


class Change(models.Model):
    """A part of a topic's change counter, which is the sum of its rows."""

    topic = models.CharField(max_length=64)
    count = models.PositiveBigIntegerField(default=1)

    class Meta:
        indexes = [
            models.Index(fields=["topic", "count"], name="topic_counter"),
            models.Index(fields=["topic"], condition=Q(count=1), name="changes_to_fold"),
        ]

    def __str__(self) -> str:
        return f"{self.count} for {self.topic}"


class Presence(models.Model):
    """A player has a topic's page open, unless it stays silent `until` then."""

    topic = models.CharField(max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("topic", "player", name="one_presence_per_topic")]

    def __str__(self) -> str:
        return f"{self.player} at {self.topic}"
