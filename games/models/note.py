from django.conf import settings
from django.db import models

from games.models.game import Game


class GameNote(models.Model):
    """What a player jots down about one game. Nobody else reads it, staff included."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)
    # The page that wrote it last, and which of that page's edits this is.
    writer = models.CharField(max_length=32)
    edit = models.PositiveBigIntegerField(default=0)

    MAX_LENGTH = 2000

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_note_a_seat")]

    def __str__(self) -> str:
        return f"Note of player {self.player_id} in game {self.game_id}"

    @property
    def version(self) -> str:
        return f"{self.writer}.{self.edit}" if self.writer else ""
