from typing import Any

from django.conf import settings
from django.db import models

from games.engine.choices import Analysis, Choice
from games.models.game import Game
from games.models.move import Move


class Review(models.Model):
    """The analysis of a finished game, which a worker adds to one turn at a time."""

    OLDEST_ENGINE = 2  # Those of an earlier one have no luck in them, and are made again.
    MOST_ATTEMPTS = 3

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    engine = models.PositiveSmallIntegerField(default=1)  # the version that judged its turns
    turns = models.JSONField(default=list)  # for each, the choice taken and then the best ones
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField()
    # From when its next turn waits for a worker. Null once the review is complete.
    overdue_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)  # at its next turn
    watched_until = models.DateTimeField(null=True)  # Somebody waits for it, so it goes first.
    completed_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["overdue_at"],
                name="review_overdue",
                condition=models.Q(overdue_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"

    @property
    def is_complete(self) -> bool:
        return self.done == self.total

    @property
    def has_failed(self) -> bool:
        return self.attempts >= self.MOST_ATTEMPTS

    @property
    def analyses(self) -> list[Analysis]:
        return [
            Analysis(_read(taken), tuple(map(_read, best)), taken.get("luck", 0))
            for taken, *best in self.turns
        ]

    def add(self, analysis: Analysis) -> None:
        """Append the next turn's analysis, without saving."""
        taken, *best = (_written(it, self.game) for it in (analysis.taken, *analysis.best))
        self.turns.append([taken | {"luck": analysis.luck}, *best])
        self.done += 1


class SharedCard(models.Model):
    """A player's link to the card of one of their reviews. It exists only by their choice."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_card_a_seat")]

    def __str__(self) -> str:
        return f"Card of game {self.game_id}"


def _written(choice: Choice, game: Game) -> dict[str, Any]:
    move = Move.of(game, 0, choice.action, None, game.moved_at)  # Only for its notation.
    fields = {
        "kind": move.kind,
        "tiles": move.tiles,
        "points": choice.points,
        "kept": choice.kept,
        "cost": choice.cost,
    }
    return fields | {"defends": True} if choice.defends else fields


def _read(fields: dict[str, Any]) -> Choice:
    action = Move(kind=fields["kind"], tiles=fields["tiles"]).action
    kept = tuple(fields["kept"])
    return Choice(action, fields["points"], kept, fields["cost"], "defends" in fields)
