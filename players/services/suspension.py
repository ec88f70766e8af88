"""Shutting a player out, and letting them back in."""

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Refused
from players.models import FriendLink, FriendRequest, Player
from players.services.changes import bump
from players.services.staff import keep_a_superuser
from players.services.succession import lock_groups_of, replace_suspended_owners

# Tells the apps above to withdraw what `player` has offered or been offered. Their rows are locked
# before players, so one may slip in behind it; it is sent again when the suspension is lifted.
offers_ended = Signal()


def lock_active(*players: Player) -> None:
    """Lock them, and refuse if one has been suspended or deleted since they were read."""
    for player in Player.objects.locked(*(one.pk for one in players)):
        check_active(player)


def check_active(player: Player) -> None:
    if not player.is_active:
        raise Refused(_("%(name)s no longer plays here."), "player_gone", name=player.marked_name)


@transaction.atomic
def suspend(player: Player, by: Player) -> None:
    """End their sessions, push and offers. Lifting the suspension brings none of them back."""
    groups = lock_groups_of(player)
    offers_ended.send(Player, player=player)
    if by.is_superuser:
        keep_a_superuser(player)
    player.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True))
    if (player.is_staff or player.is_superuser) and not by.is_superuser:
        raise Refused(_("Only a superuser can suspend a member of staff."), "staff_protected")
    if player.is_active:
        player.is_active, player.suspended_at = False, timezone.now()
        player.save(update_fields=["is_active", "suspended_at"])
    _clear_away(player)
    replace_suspended_owners(groups)


@transaction.atomic
def lift(player: Player) -> None:
    groups = lock_groups_of(player)
    offers_ended.send(Player, player=player)
    if Player.objects.filter(pk=player.pk, is_active=False, deleted_at=None).update(is_active=True):
        _clear_away(player)
        replace_suspended_owners(groups)
    player.refresh_from_db()


def _clear_away(player: Player) -> None:
    player.push_devices.all().delete()
    FriendLink.objects.filter(player=player).delete()
    requests = FriendRequest.objects.filter(Q(sender=player) | Q(recipient=player))
    bump(player.pk, *requests.values_list("recipient", flat=True))
    requests.delete()
