"""Finding people, asking them, and being friends."""

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Length, Lower
from django.utils import timezone
from django.utils.translation import gettext as _

from core.limits import Limit, TooFast
from core.refusals import Refused
from players.models import FriendLink, FriendRequest, Friendship, Player, names
from players.models.friends import new_link_token
from players.models.notice import NoticeKind
from players.notices.outbox import notify
from players.queries.blocks import blocked_between, blocked_ids
from players.queries.friends import Relation, friends_of
from players.services.changes import bump
from players.services.suspension import lock_active

_MAX_FRIENDS = 500
_REQUESTS = Limit("friend-requests", 20, 3600)
_SEARCHES = Limit("name-searches", 120, 60)
_MAX_FOUND = 10


def search(player: Player, text: str) -> list[Player]:
    """People whose name holds `text`, shortest first, which puts an exact match on top."""
    if "@" in text:
        raise Refused(_("Players are found by name, never by e-mail address."), "search_by_address")
    if len(text) > names.MAX_LENGTH:
        raise Refused(
            _("A name has at most %(limit)d characters."), "name_too_long", limit=names.MAX_LENGTH
        )
    _SEARCHES.spend(player.pk)
    found = Player.objects.people().filter(username__icontains=text)
    found = found.exclude(pk__in=blocked_ids(player.pk) | {player.pk})
    return list(found.order_by(Length("username"), Lower("username"))[:_MAX_FOUND])


def send_request(player: Player, other: Player) -> Relation:
    """Ask `other`, and give what they then are. If they have asked too, that is a friend."""
    try:
        _REQUESTS.spend(player.pk)
    except TooFast as error:
        limit = _("You can send %(limit)d friend requests an hour.")
        values = error.values | {"limit": _REQUESTS.count}
        raise TooFast(f"{error} {limit}", error.code, **values) from None
    with transaction.atomic():
        if _locked_as_friends(player, other):
            return Relation.FRIEND
        _check_may_befriend(player, other)
        if FriendRequest.objects.filter(sender=other, recipient=player).exists():
            _befriend(player, other)
            return Relation.FRIEND
        if FriendRequest.objects.get_or_create(sender=player, recipient=other)[1]:
            # One notice a day at most, however often a request is withdrawn and sent again.
            key = f"{player.pk}:{timezone.now().date()}"
            notify(other.pk, NoticeKind.FRIEND_REQUEST, key, sender=player.pk)
            bump(player.pk, other.pk)
        return Relation.ASKED


@transaction.atomic
def accept_request(player: Player, sender: Player) -> None:
    if not _locked_as_friends(player, sender):
        if not FriendRequest.objects.filter(sender=sender, recipient=player).exists():
            raise Refused(_("That friend request has been withdrawn."), "request_withdrawn")
        _check_may_befriend(player, sender)
        _befriend(player, sender)


def decline_request(player: Player, sender: Player) -> None:
    _drop(player, sender, FriendRequest.objects.filter(sender=sender, recipient=player))


def withdraw_request(player: Player, recipient: Player) -> None:
    _drop(player, recipient, FriendRequest.objects.filter(sender=player, recipient=recipient))


@transaction.atomic
def _drop(player: Player, other: Player, request: QuerySet[FriendRequest]) -> None:
    if _locked_as_friends(player, other):
        raise Refused(
            _("You are already friends with %(name)s."), "already_friends", name=other.marked_name
        )
    if not request.delete()[0]:
        raise Refused(_("That friend request is no longer waiting."), "request_gone")
    bump(player.pk, other.pk)


@transaction.atomic
def remove_friend(player: Player, friend: Player) -> None:
    pair = [player.pk, friend.pk]
    Player.objects.lock(*pair)
    if Friendship.objects.filter(player__in=pair, friend__in=pair).delete()[0]:
        bump(*pair)


def link_of(player: Player) -> FriendLink:
    return FriendLink.objects.get_or_create(player=player)[0]


def renew_link(player: Player, shown: str = "") -> None:
    """End the link whose token is `shown`, or whichever there is. A repeat keeps the new one."""
    links = FriendLink.objects.filter(player=player)
    (links.filter(token=shown) if shown else links).update(token=new_link_token())


@transaction.atomic
def accept_link(player: Player, link: FriendLink) -> None:
    if not _locked_as_friends(player, link.player):
        _check_may_befriend(player, link.player)
        _befriend(player, link.player)


def _locked_as_friends(player: Player, other: Player) -> bool:
    """Locks both, and tells whether they are friends."""
    if other == player:
        raise Refused(_("You cannot be your own friend."), "befriend_self")
    lock_active(player, other)
    return Friendship.objects.filter(player=player, friend=other).exists()


def _check_may_befriend(player: Player, other: Player) -> None:
    if blocked_between(player.pk, other.pk):
        raise Refused(
            _("You cannot become friends with %(name)s."), "cannot_befriend", name=other.marked_name
        )
    for someone in (player, other):
        if friends_of(someone).count() >= _MAX_FRIENDS:
            raise Refused(
                _("%(name)s has %(limit)d friends, which is the most that anyone can have."),
                "too_many_friends",
                name=someone.marked_name,
                limit=_MAX_FRIENDS,
            )


def _befriend(player: Player, other: Player) -> None:
    pair = [player.pk, other.pk]
    FriendRequest.objects.filter(sender__in=pair, recipient__in=pair).delete()
    Friendship.objects.bulk_create(
        [Friendship(player=player, friend=other), Friendship(player=other, friend=player)]
    )
    bump(*pair)
