"""Who runs a group once its owner cannot."""

from players.models import FriendGroup, Player
from players.services.changes import bump


def pass_on(group: FriendGroup, to_anyone: bool = False) -> bool:
    """Give a locked group to its organiser of longest standing, else to such a member.

    Only `to_anyone` lets a suspended member inherit. Returns whether there was an heir.
    """
    others = group.memberships.exclude(player=group.owner_id)
    heirs = others if to_anyone else others.filter(player__is_active=True)
    heir = heirs.order_by("-player__is_active", "-is_organiser", "since", "pk").first()
    if heir is None:
        return False
    group.memberships.filter(player=group.owner_id).update(is_organiser=False)
    group.memberships.filter(pk=heir.pk).update(is_organiser=True)
    group.owner_id = heir.player_id
    group.save(update_fields=["owner"])
    bump(*group.memberships.values_list("player", flat=True))
    return True


def lock_groups_of(player: Player) -> list[FriendGroup]:
    """Groups are locked before players, so call this before locking them."""
    groups = FriendGroup.objects.with_member(player).order_by("pk")
    return list(groups.select_for_update(of=["self"], no_key=True))


def replace_suspended_owners(groups: list[FriendGroup]) -> None:
    for group in groups:
        if not group.owner.is_active:
            pass_on(group)
