"""Blocks. One works both ways: neither player can reach the other until it is lifted."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from players.changes import bump
from players.limits import Limit
from players.models import Block, FriendRequest, Friendship, Player
from players.refusals import Refused

_BLOCKING = Limit("blocks", 60, 3600)


def blocked_between(one_id: int, other_id: int) -> bool:
    """Whether either has blocked the other."""
    pair = [one_id, other_id]
    return Block.objects.filter(player__in=pair, blocked__in=pair).exists()


def blocked_ids(player_id: int) -> set[int]:
    """Everyone whom this player has blocked or is blocked by."""
    blocks = Block.objects.filter(Q(player=player_id) | Q(blocked=player_id))
    return {pk for pair in blocks.values_list("player", "blocked") for pk in pair} - {player_id}


def blocked_by(player: Player) -> QuerySet[Player]:
    """The people whom `player` has blocked."""
    return Player.objects.people().filter(
        pk__in=Block.objects.filter(player=player).values("blocked")
    )


def block(player: Player, other: Player) -> None:
    """Block `other`, which also ends their friendship and any request between them."""
    if other == player:
        raise Refused(_("You cannot block yourself."))
    _BLOCKING.spend(player.pk)
    pair = [player.pk, other.pk]
    with transaction.atomic():
        Player.objects.lock(*pair)
        Block.objects.get_or_create(player=player, blocked=other)
        Friendship.objects.filter(player__in=pair, friend__in=pair).delete()
        FriendRequest.objects.filter(sender__in=pair, recipient__in=pair).delete()
        bump(*pair)


@transaction.atomic
def unblock(player: Player, other: Player) -> None:
    if Block.objects.filter(player=player, blocked=other).delete()[0]:
        bump(player.pk, other.pk)
