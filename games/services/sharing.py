"""The link by which anyone can see a finished game's replay."""

import secrets

from games.models import Game


def share(game: Game) -> None:
    """Make the link, unless the other player already has."""
    unshared = Game.objects.finished().filter(pk=game.pk, share_token=None)
    unshared.update(share_token=secrets.token_urlsafe(16))


def stop_sharing(game: Game) -> None:
    """End the link for good: sharing again makes a new one."""
    Game.objects.filter(pk=game.pk).update(share_token=None)
