"""The links by which anyone can watch a game, or see its replay or a card of its review."""

import secrets

from games.models import Game, Seat
from games.models.review import SharedCard


def share(game: Game) -> None:
    """Make the link, unless the other player already has."""
    unshared = Game.objects.finished().filter(pk=game.pk, share_token=None)
    unshared.update(share_token=secrets.token_urlsafe(16))


def stop_sharing(game: Game) -> None:
    """End the link for good: sharing again makes a new one."""
    Game.objects.filter(pk=game.pk).update(share_token=None)


def renew_watch_link(game: Game) -> bool:
    """End the link for watchers, and make another. False if the game's terms allow none."""
    linked = Game.objects.filter(pk=game.pk, watch_token__isnull=False)
    return bool(linked.update(watch_token=secrets.token_urlsafe(16)))


def share_card(seat: Seat) -> SharedCard:
    """Make the link to this player's card of the review, unless they have one."""
    token = {"token": secrets.token_urlsafe(16)}
    return SharedCard.objects.get_or_create(game=seat.game, player=seat.player, defaults=token)[0]


def stop_sharing_card(seat: Seat) -> None:
    SharedCard.objects.filter(game=seat.game, player=seat.player).delete()
