"""Whom a player is compared with: their friends, or one of their groups."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.db.models.functions import Lower

from core.prepared import prepared
from players.models import FriendGroup, Membership, Player
from players.queries.friends import friends_of
from players.queries.groups import groups_of, members_of

_friends_of = prepared(friends_of)
_groups_of = prepared(groups_of)
_members_of = prepared(members_of)


@dataclass(frozen=True)
class Circle:
    players: list[Player]  # without bots, which have a ladder of their own
    group: FriendGroup | None
    groups: list[FriendGroup]  # that the viewer can choose from


def circle_of(viewer: Player, group_id: str = "") -> Circle | None:
    """The group with that id, or without one the viewer and their friends. None for an outsider."""
    groups = {str(group.pk): group for group in _groups_of(viewer)}
    if group_id and group_id not in groups:
        return None
    group = groups.get(group_id)
    players = _members_of(group) if group else [viewer, *_friends_of(viewer)]
    people = [one for one in players if not one.declared_bot]
    return Circle(people, group, list(groups.values()))


def clubmates_of(player: Player) -> QuerySet[Player]:
    """By name, everyone else in the player's groups."""
    members = Membership.objects.filter(group__memberships__player=player).values("player")
    others = Player.objects.people().filter(pk__in=members).exclude(pk=player.pk)
    return others.order_by(Lower("username"))
