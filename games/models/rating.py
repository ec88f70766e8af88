from django.conf import settings
from django.db import models

from core.numbers import rounded
from games.models.game import Game
from games.models.terms import Pool

PROVISIONAL_GAMES = 5


class Rating(models.Model):
    """A player's strength in one language and pool, as a mean and how unsure it is."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False
    )
    language = models.CharField(max_length=8)
    pool = models.CharField(max_length=8, choices=Pool, default=Pool.DAILY, db_default=Pool.DAILY)
    mu = models.FloatField()
    sigma = models.FloatField()
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "language", "pool"], name="one_rating_a_pool")
        ]
        indexes = [
            models.Index(fields=["language"], name="bots_ladder", condition=models.Q(pool="bots"))
        ]

    def __str__(self) -> str:
        return f"{self.points} in {self.language}"

    @property
    def points(self) -> int:
        return rounded(self.mu)

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class RatingChange(models.Model):
    """What one game did to one player's rating. A player's rows follow each other in id order."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rating_changes", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rating_changes", db_index=False
    )
    language = models.CharField(max_length=8)
    pool = models.CharField(max_length=8, choices=Pool, default=Pool.DAILY, db_default=Pool.DAILY)
    before = models.IntegerField()
    after = models.IntegerField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="rated_once")]
        indexes = [models.Index(fields=["player", "language", "id"], name="rating_history")]

    def __str__(self) -> str:
        return f"{self.before} to {self.after} in game {self.game_id}"
