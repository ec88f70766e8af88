"""Who is whose friend, and who has asked."""

from enum import StrEnum, auto

from django.db.models import QuerySet
from django.db.models.functions import Lower

from players.models import Block, FriendRequest, Friendship, Player


class Relation(StrEnum):
    """What someone is to a player. Being blocked by them is not told."""

    STRANGER = auto()
    FRIEND = auto()
    ASKED = auto()  # by the player
    ASKING = auto()
    BLOCKED = auto()


def friends_of(player: Player) -> QuerySet[Player]:
    """By name, without suspended or deleted accounts."""
    return _people(Friendship.objects.filter(player=player).values("friend"))


def asking(player: Player) -> QuerySet[Player]:
    """The people whose requests wait for `player`'s answer."""
    return _people(FriendRequest.objects.filter(recipient=player).values("sender"))


def asked_by(player: Player) -> QuerySet[Player]:
    return _people(FriendRequest.objects.filter(sender=player).values("recipient"))


def _people(ids: object) -> QuerySet[Player]:
    return Player.objects.people().filter(pk__in=ids).order_by(Lower("username"))


def with_relations(player: Player, others: list[Player]) -> list[tuple[Player, Relation]]:
    known = {
        Relation.FRIEND: Friendship.objects.filter(player=player).values_list("friend"),
        Relation.ASKED: FriendRequest.objects.filter(sender=player).values_list("recipient"),
        Relation.ASKING: FriendRequest.objects.filter(recipient=player).values_list("sender"),
        Relation.BLOCKED: Block.objects.filter(player=player).values_list("blocked"),
    }
    relations = {pk: relation for relation, rows in known.items() for (pk,) in rows}
    return [(other, relations.get(other.pk, Relation.STRANGER)) for other in others]
