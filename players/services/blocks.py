"""Blocks. One works both ways: neither player can reach the other until it is lifted."""

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from core.limits import Limit
from core.refusals import Refused
from players.models import Block, FriendRequest, Friendship, Player
from players.services.changes import bump
from players.services.suspension import lock_active

_BLOCKING = Limit("blocks", 60, 3600)

# Tells the apps above that `player` has lifted a block, in that transaction.
lifted = Signal()


def block(player: Player, other: Player) -> None:
    """Block `other`, which also ends their friendship and any request between them."""
    if other == player:
        raise Refused(_("You cannot block yourself."), "block_self")
    _BLOCKING.spend(player.pk)
    pair = [player.pk, other.pk]
    with transaction.atomic():
        lock_active(player, other)
        Block.objects.get_or_create(player=player, blocked=other)
        Friendship.objects.filter(player__in=pair, friend__in=pair).delete()
        FriendRequest.objects.filter(sender__in=pair, recipient__in=pair).delete()
        bump(*pair)


@transaction.atomic
def unblock(player: Player, other: Player) -> None:
    if Block.objects.filter(player=player, blocked=other).delete()[0]:
        bump(player.pk, other.pk)
        lifted.send(Block, player=player)
