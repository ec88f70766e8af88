"""The limit on downloading results."""

from core.limits import Limit
from players.models import Player

_SEASON_DOWNLOADS = Limit("season-downloads", 30, 3600)


def count_download(player: Player) -> None:
    """A whole season's file reads every division, so a player can have only so many."""
    _SEASON_DOWNLOADS.spend(player.pk)
