from datetime import date

from django.conf import settings
from django.db import models
from django.urls import reverse

from training.models.posed import Posed
from training.rules.outcomes import Outcome


class MistakeQuerySet(models.QuerySet["Mistake"]):
    def due(self, today: date) -> "MistakeQuerySet":
        """The latest to fall due first, so that a backlog never hides yesterday's game."""
        return self.filter(is_weighed=True, due_on__lte=today).order_by("-due_on", "-loss", "pk")


class Mistake(Posed):
    """A turn of a player's own finished game, which comes back until they find the best play."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="mistakes", db_index=False
    )
    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+", db_index=False)
    step = models.PositiveIntegerField()
    scored = models.IntegerField()  # in the game
    loss = models.IntegerField()
    is_weighed = models.BooleanField(default=False)  # once `answers` holds all that are as good
    due_on = models.DateField(null=True)  # in the player's zone; null once it has been found
    failures = models.PositiveIntegerField(default=0)
    outcome = models.CharField(max_length=8, default=Outcome.OPEN.value)  # of the latest try

    objects = MistakeQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "step"], name="one_mistake_a_turn")]
        indexes = [
            models.Index(fields=["player", "due_on"], name="mistake_due"),
            models.Index(
                fields=["id"], name="mistake_to_weigh", condition=models.Q(is_weighed=False)
            ),
        ]

    def __str__(self) -> str:
        return f"Mistake at step {self.step} of game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("training:mistake", args=[self.pk])

    def outcome_on(self, today: date) -> Outcome:
        """Each time that it falls due, a new try begins."""
        return Outcome.OPEN if self.due_on and self.due_on <= today else Outcome(self.outcome)
