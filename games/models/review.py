from typing import Any

from django.db import models

from games.engine.choices import Analysis, Choice
from games.models.game import Game
from games.models.move import Move


class Review(models.Model):
    """The analysis of a finished game, which a worker adds to one turn at a time."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    turns = models.JSONField(default=list)  # for each, the choice taken and then the best ones
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField()
    # When the sweep takes the next turn's task for lost. Null once the review is complete.
    overdue_at = models.DateTimeField(null=True)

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
    def analyses(self) -> list[Analysis]:
        return [Analysis(_read(taken), tuple(map(_read, best))) for taken, *best in self.turns]

    def add(self, analysis: Analysis) -> None:
        """Append the next turn's analysis, without saving."""
        self.turns.append([_written(it, self.game) for it in (analysis.taken, *analysis.best)])
        self.done += 1


def _written(choice: Choice, game: Game) -> dict[str, Any]:
    move = Move.of(game, 0, choice.action, None, game.moved_at)  # Only for its notation.
    return {
        "kind": move.kind,
        "tiles": move.tiles,
        "points": choice.points,
        "kept": choice.kept,
        "cost": choice.cost,
    }


def _read(fields: dict[str, Any]) -> Choice:
    action = Move(kind=fields["kind"], tiles=fields["tiles"]).action
    return Choice(action, fields["points"], tuple(fields["kept"]), fields["cost"])
