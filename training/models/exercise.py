from django.conf import settings
from django.db import models
from django.urls import reverse

from core.numbers import rounded
from training.models.posed import Posed
from training.rules.outcomes import Outcome
from training.rules.rating import NEW_POSITION_SIGMA, NEW_SOLVER

PROVISIONAL_TRIES = 10


class Exercise(Posed):
    """A position from the computer's own games: a day's, or one of the rated stream, never both.

    Guests see a day's position and its answer, so nobody can be rated on it.
    """

    words = models.TextField()  # on the board and in the answers, each between spaces
    is_used = models.BooleanField(default=False)  # once it has a date, or was dealt to anyone
    date = models.DateField(null=True)
    is_withdrawn = models.BooleanField(default=False)  # for a word that has since been blocked
    mu = models.FloatField()
    sigma = models.FloatField(default=NEW_POSITION_SIGMA)
    tried = models.PositiveIntegerField(default=0)  # by players with an account
    solved = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["language", "date"], name="one_exercise_a_day")
        ]
        indexes = [
            models.Index(
                fields=["language"], name="exercise_stock", condition=models.Q(is_used=False)
            )
        ]

    def __str__(self) -> str:
        return f"Exercise {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("training:position", args=[self.pk])

    @property
    def rating(self) -> int:
        return rounded(self.mu)


class Try(models.Model):
    """One player at one exercise. A rated one is made when it is dealt, so it cannot be dodged."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="training_tries", db_index=False
    )
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="tries")
    outcome = models.CharField(max_length=8, default=Outcome.OPEN.value)
    tried_at = models.DateTimeField(null=True)  # the first step
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "exercise"], name="one_try_each")]

    def __str__(self) -> str:
        return f"Try at exercise {self.exercise_id}"

    @property
    def rating_change(self) -> int:
        return (self.rating_after or 0) - (self.rating_before or 0)


class Solver(models.Model):
    """A player's strength at the rated stream of one language."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="solvers", db_index=False
    )
    language = models.CharField(max_length=8)
    mu = models.FloatField(default=NEW_SOLVER.mu)
    sigma = models.FloatField(default=NEW_SOLVER.sigma)
    tried = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "language"], name="one_solver_a_language")
        ]

    def __str__(self) -> str:
        return f"{self.points} in {self.language}"

    @property
    def points(self) -> int:
        return rounded(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.tried < PROVISIONAL_TRIES
