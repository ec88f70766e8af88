"""Who is in which group."""

from django.db.models import QuerySet
from django.db.models.functions import Lower

from players.models import FriendGroup, Player


def groups_of(player: Player) -> QuerySet[FriendGroup]:
    return FriendGroup.objects.with_member(player)


def members_of(group: FriendGroup) -> QuerySet[Player]:
    """By name, without suspended or deleted accounts."""
    return Player.objects.people().filter(memberships__group=group).order_by(Lower("username"))


def member_ids(group: FriendGroup) -> list[int]:
    return list(members_of(group).order_by().values_list("pk", flat=True))
