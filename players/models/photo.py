from django.conf import settings
from django.db import models


class Photo(models.Model):
    """In the database so that backups have it, and apart from the player, who is read so often."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The player's `photo_version`. It cannot be guessed, so it is also the leave to see the photo.
    version = models.CharField(max_length=16, unique=True)
    picture = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player"], name="one_photo_a_player")]

    def __str__(self) -> str:
        return f"Photo of player {self.player_id}"
