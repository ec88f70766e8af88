"""Which invitations are a player's to see and to answer."""

from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from core.refusals import Refused
from games.models import Invitation
from games.models.invitation import LIVE, InvitationQuerySet
from players.models import Player


def listed_for(player: Player, now: datetime) -> InvitationQuerySet:
    """Those that wait for `player`'s answer, and their own until accepted or cleared."""
    unanswered = Q(recipient=player, answer="", lapses_at__gt=now)
    own = Q(sender=player, answer__in=["", Invitation.Answer.DECLINED])
    # The lobby tells of a live challenge that has lapsed, as each does when its maker leaves.
    left = LIVE & Q(kind=Invitation.Kind.STRANGER, lapses_at__lte=now)
    return (
        Invitation.objects.reachable()
        .filter(unanswered | own, ~left)
        .select_related("sender", "recipient", "dictionary", "group")
    )


def in_role(pk: int, player: Player, role: str) -> Invitation | None:
    """That invitation, if `player` is its "sender" or "recipient" as `role` says."""
    if not (invitation := Invitation.objects.filter(pk=pk).first()):
        raise Refused(
            _("That invitation is gone: it has lapsed, or the other player has left."),
            "invitation_gone",
        )
    return invitation if getattr(invitation, role) == player else None
