"""Named groups, joined by a link and run by their organisers."""

from django.db import transaction
from django.db.models import Count
from django.dispatch import Signal
from django.utils.translation import gettext as _

from core.limits import Limit
from core.refusals import Refused
from players.models import FriendGroup, Membership, Player
from players.models.friends import new_link_token
from players.queries.blocks import blocked_between
from players.queries.groups import groups_of, member_ids, members_of
from players.services.changes import bump
from players.services.succession import pass_on
from players.services.suspension import lock_active

MAX_MEMBERS = 200
_MAX_GROUPS = 20
_JOINING = Limit("groups", 20, 3600)

# Tells the apps above that `player` is out of `group`, which is locked and may be about to end.
member_left = Signal()
# Tells them that `player` is in `group`, which is locked.
member_joined = Signal()


def is_full(group: FriendGroup) -> bool:
    return members_of(group).count() >= MAX_MEMBERS


def create_group(player: Player, name: str) -> FriendGroup:
    """A group of the player's own by that name, which nobody has joined yet, is the same one."""
    _JOINING.spend(player.pk)
    with transaction.atomic():
        lock_active(player)
        own = FriendGroup.objects.filter(owner=player, name=name)
        if same := own.alias(size=Count("memberships")).filter(size=1).first():
            return same
        group = FriendGroup.objects.create(name=name, owner=player)
        _add(group, player)
    return group


def join_group(player: Player, group: FriendGroup) -> None:
    """Join by the link that `group` was looked up with."""
    _JOINING.spend(player.pk)
    with transaction.atomic():
        current = _locked(group)
        if current.has_member(player):
            return
        if current.token != group.token or blocked_between(player.pk, current.owner_id):
            raise Refused(_("You cannot join this group."), "cannot_join")
        if is_full(current):
            raise Refused(
                _("This group is full: it has %(limit)d members."), "group_full", limit=MAX_MEMBERS
            )
        _add(current, player)
        member_joined.send(FriendGroup, group=current, player=player)
        if not current.owner.is_active:
            pass_on(current)


@transaction.atomic
def leave_group(player: Player, group: FriendGroup) -> None:
    """An owner hands the group on. The last to leave ends it."""
    group = _locked(group)
    _drop(group, player)
    if group.owner_id == player.pk and not pass_on(group, to_anyone=True):
        group.delete()


@transaction.atomic
def remove_member(organiser: Player, group: FriendGroup, member: Player) -> None:
    """Also renews the link, with which they could walk straight back in."""
    group = _organised(organiser, group)
    if member == organiser:
        raise Refused(_("To remove yourself, leave the group."), "remove_self")
    if group.is_organiser(member):
        _owned(organiser, group)
    if not _drop(group, member):
        raise not_a_member()
    renew_group_link(organiser, group)


@transaction.atomic
def set_organiser(by: Player, group: FriendGroup, member: Player, organises: bool) -> None:
    """The owner chooses the organisers, and any of those may step down."""
    group = _locked(group) if member == by and not organises else _owned(by, group)
    if member.pk == group.owner_id and not organises:
        raise Refused(_("The group’s owner is always an organiser."), "owner_organises")
    if not group.memberships.filter(player=member).update(is_organiser=organises):
        raise not_a_member()
    bump(*member_ids(group))


@transaction.atomic
def renew_group_link(organiser: Player, group: FriendGroup, shown: str = "") -> None:
    """End the link whose token is `shown`, or whichever there is. A repeat keeps the new one."""
    if shown in ("", _organised(organiser, group).token):
        _update(organiser, group, token=new_link_token())


def rename_group(organiser: Player, group: FriendGroup, name: str) -> None:
    _update(organiser, group, name=name)


def pin_announcement(organiser: Player, group: FriendGroup, text: str) -> None:
    """An empty text takes the announcement down."""
    _update(organiser, group, announcement=text)


def not_a_member() -> Refused:
    return Refused(_("That player is not in this group."), "not_a_member")


@transaction.atomic
def _update(organiser: Player, group: FriendGroup, **fields: str) -> None:
    _organised(organiser, group)
    FriendGroup.objects.filter(pk=group.pk).update(**fields)
    bump(*member_ids(group))


def _drop(group: FriendGroup, player: Player) -> bool:
    if not group.memberships.filter(player=player).delete()[0]:
        return False
    member_left.send(FriendGroup, group=group, player=player)
    bump(player.pk, *member_ids(group))
    return True


def _add(group: FriendGroup, player: Player) -> None:
    lock_active(player)
    if groups_of(player).count() >= _MAX_GROUPS:
        raise Refused(
            _("You can be in at most %(limit)d groups. Leave one first."),
            "too_many_groups",
            limit=_MAX_GROUPS,
        )
    Membership.objects.create(group=group, player=player, is_organiser=group.owner_id == player.pk)
    bump(*member_ids(group))


def _organised(player: Player, group: FriendGroup) -> FriendGroup:
    if not (current := _locked(group)).is_organiser(player):
        raise Refused(_("Only the group’s organisers can do that."), "not_organiser")
    return current


def _owned(player: Player, group: FriendGroup) -> FriendGroup:
    if (current := _locked(group)).owner_id != player.pk:
        raise Refused(_("Only the group’s owner can do that."), "not_owner")
    return current


def _locked(group: FriendGroup) -> FriendGroup:
    current = FriendGroup.objects.select_for_update(no_key=True).filter(pk=group.pk).first()
    if current is None:
        raise Refused(_("This group no longer exists."), "group_gone")
    return current
