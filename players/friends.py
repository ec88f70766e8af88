"""Finding people, asking them, and being friends."""

from enum import StrEnum, auto

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Length, Lower
from django.utils import timezone
from django.utils.translation import gettext as _

from players import names
from players.blocks import blocked_between, blocked_ids
from players.changes import bump
from players.limits import Limit, TooFast
from players.models import Block, FriendLink, FriendRequest, Friendship, Notice, Player
from players.models.friends import new_link_token
from players.notices.outbox import notify
from players.refusals import Refused

_MAX_FRIENDS = 500
_REQUESTS = Limit("friend-requests", 20, 3600)
_SEARCHES = Limit("name-searches", 120, 60)
_MAX_FOUND = 10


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


def friend_ids(player: Player) -> list[int]:
    return list(friends_of(player).order_by().values_list("pk", flat=True))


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


def search(player: Player, text: str) -> list[Player]:
    """People whose name holds `text`, shortest first, which puts an exact match on top."""
    if "@" in text:
        raise Refused(_("Players are found by name, never by e-mail address."))
    if len(text) > names.MAX_LENGTH:
        raise Refused(_("A name has at most %(limit)d characters.") % {"limit": names.MAX_LENGTH})
    _SEARCHES.spend(player.pk)
    found = Player.objects.people().filter(username__icontains=text)
    found = found.exclude(pk__in=blocked_ids(player.pk) | {player.pk})
    return list(found.order_by(Length("username"), Lower("username"))[:_MAX_FOUND])


def send_request(player: Player, other: Player) -> None:
    """Ask `other`. If they have asked already, the two become friends."""
    try:
        _REQUESTS.spend(player.pk)
    except TooFast as error:
        limit = _("You can send %(limit)d friend requests an hour.") % {"limit": _REQUESTS.count}
        raise TooFast(f"{error} {limit}") from None
    with transaction.atomic():
        if not _may_become_friends(player, other):
            return
        if FriendRequest.objects.filter(sender=other, recipient=player).exists():
            _befriend(player, other)
        elif FriendRequest.objects.get_or_create(sender=player, recipient=other)[1]:
            # One notice a day at most, however often a request is withdrawn and sent again.
            key = f"{player.pk}:{timezone.now().date()}"
            notify(other.pk, Notice.Kind.FRIEND_REQUEST, key, sender=player.pk)
            bump(player.pk, other.pk)


@transaction.atomic
def accept_request(player: Player, sender: Player) -> None:
    if _may_become_friends(player, sender):
        if not FriendRequest.objects.filter(sender=sender, recipient=player).exists():
            raise Refused(_("That friend request has been withdrawn."))
        _befriend(player, sender)


@transaction.atomic
def drop_request(player: Player, other: Player) -> None:
    """Decline or withdraw the request between the two."""
    pair = [player.pk, other.pk]
    if FriendRequest.objects.filter(sender__in=pair, recipient__in=pair).delete()[0]:
        bump(*pair)


@transaction.atomic
def remove_friend(player: Player, friend: Player) -> None:
    pair = [player.pk, friend.pk]
    Player.objects.lock(*pair)
    if Friendship.objects.filter(player__in=pair, friend__in=pair).delete()[0]:
        bump(*pair)


def link_of(player: Player) -> FriendLink:
    return FriendLink.objects.get_or_create(player=player)[0]


def renew_link(player: Player) -> None:
    FriendLink.objects.filter(player=player).update(token=new_link_token())


@transaction.atomic
def accept_link(player: Player, link: FriendLink) -> None:
    if _may_become_friends(player, link.player):
        _befriend(player, link.player)


def _may_become_friends(player: Player, other: Player) -> bool:
    """Locks both. False if they are friends already, and a refusal if they cannot be."""
    if other == player:
        raise Refused(_("You cannot be your own friend."))
    Player.objects.lock(player.pk, other.pk)
    if Friendship.objects.filter(player=player, friend=other).exists():
        return False
    if blocked_between(player.pk, other.pk):
        raise Refused(_("You cannot become friends with %(name)s.") % {"name": other.name})
    for someone in (player, other):
        if friends_of(someone).count() >= _MAX_FRIENDS:
            raise Refused(
                _("%(name)s has %(limit)d friends, which is the most that anyone can have.")
                % {"name": someone.name, "limit": _MAX_FRIENDS}
            )
    return True


def _befriend(player: Player, other: Player) -> None:
    pair = [player.pk, other.pk]
    FriendRequest.objects.filter(sender__in=pair, recipient__in=pair).delete()
    Friendship.objects.bulk_create(
        [Friendship(player=player, friend=other), Friendship(player=other, friend=player)]
    )
    bump(*pair)
