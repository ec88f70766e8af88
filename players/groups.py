"""Named groups, joined by a link and run by their owner."""

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from players.blocks import blocked_between
from players.changes import bump
from players.limits import Limit
from players.models import FriendGroup, Membership, Player
from players.models.friends import new_link_token
from players.refusals import Refused

MAX_MEMBERS = 200
_MAX_GROUPS = 20
_JOINING = Limit("groups", 20, 3600)


def groups_of(player: Player) -> QuerySet[FriendGroup]:
    return FriendGroup.objects.filter(memberships__player=player)


def members_of(group: FriendGroup) -> QuerySet[Player]:
    """By name, without suspended or deleted accounts."""
    return Player.objects.people().filter(memberships__group=group).order_by(Lower("username"))


def member_ids(group: FriendGroup) -> list[int]:
    return list(members_of(group).order_by().values_list("pk", flat=True))


def create_group(player: Player, name: str) -> FriendGroup:
    _JOINING.spend(player.pk)
    with transaction.atomic():
        group = FriendGroup.objects.create(name=name, owner=player)
        _add(group, player)
    return group


def join_group(player: Player, group: FriendGroup) -> None:
    """Join by the link that `group` was looked up with."""
    _JOINING.spend(player.pk)
    with transaction.atomic():
        current = _locked(group)
        if current.memberships.filter(player=player).exists():
            return
        if current.token != group.token or blocked_between(player.pk, current.owner_id):
            raise Refused(_("You cannot join this group."))
        if members_of(current).count() >= MAX_MEMBERS:
            raise Refused(
                _("This group is full: it has %(limit)d members.") % {"limit": MAX_MEMBERS}
            )
        _add(current, player)


@transaction.atomic
def leave_group(player: Player, group: FriendGroup) -> None:
    """An owner hands over to the member of longest standing. The last to leave ends the group."""
    group = _locked(group)
    bump(*member_ids(group))
    group.memberships.filter(player=player).delete()
    if group.owner_id == player.pk:
        if heir := group.memberships.order_by("-player__is_active", "since", "pk").first():
            group.owner_id = heir.player_id
            group.save(update_fields=["owner"])
        else:
            group.delete()


@transaction.atomic
def remove_member(owner: Player, group: FriendGroup, member: Player) -> None:
    """Also renews the link, with which they could walk straight back in."""
    _owned(owner, group)
    if member == owner:
        raise Refused(_("To remove yourself, leave the group."))
    if group.memberships.filter(player=member).delete()[0]:
        renew_group_link(owner, group)
        bump(member.pk)


def renew_group_link(owner: Player, group: FriendGroup) -> None:
    _update(owner, group, token=new_link_token())


def rename_group(owner: Player, group: FriendGroup, name: str) -> None:
    _update(owner, group, name=name)


@transaction.atomic
def _update(owner: Player, group: FriendGroup, **fields: str) -> None:
    _owned(owner, group)
    FriendGroup.objects.filter(pk=group.pk).update(**fields)
    bump(*member_ids(group))


def _add(group: FriendGroup, player: Player) -> None:
    Player.objects.lock(player.pk)
    if groups_of(player).count() >= _MAX_GROUPS:
        raise Refused(
            _("You can be in at most %(limit)d groups. Leave one first.") % {"limit": _MAX_GROUPS}
        )
    Membership.objects.create(group=group, player=player)
    bump(*member_ids(group))


def _owned(player: Player, group: FriendGroup) -> None:
    if _locked(group).owner_id != player.pk:
        raise Refused(_("Only the group’s owner can do that."))


def _locked(group: FriendGroup) -> FriendGroup:
    current = FriendGroup.objects.select_for_update(no_key=True).filter(pk=group.pk).first()
    if current is None:
        raise Refused(_("This group no longer exists."))
    return current
