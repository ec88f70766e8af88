"""A player's settings, as they chose them or as their browser reports them."""

from contextlib import suppress

from django.db import DatabaseError, transaction

from players.models import Player
from players.services.time_zones import change_time_zone


@transaction.atomic
def choose(
    player: Player, *, time_zone: str, language: str, theme: str, sound: bool, vibration: bool
) -> None:
    change_time_zone(player, time_zone)
    player.language, player.theme = language, theme
    player.sound, player.vibration = sound, vibration
    player.save(update_fields=["language", "theme", "sound", "vibration"])


def adopt_browser_zone(player: Player, name: str) -> None:
    if name and not player.time_zone:
        player.time_zone = name
        _try_saving(player, "time_zone")


def note_browser_language(player: Player, language: str) -> None:
    if player.browser_language != language:
        player.browser_language = language
        _try_saving(player, "browser_language")


def _try_saving(player: Player, field: str) -> None:
    """Pages can be read while nothing can be written, and a later request tries again."""
    with suppress(DatabaseError), transaction.atomic():
        player.save(update_fields=[field])
