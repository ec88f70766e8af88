"""What guests may do, and how long their attempts are kept."""

from datetime import date, datetime, timedelta

from django.conf import settings
from django.utils.translation import gettext as _

from core.batches import delete_in_batches
from core.refusals import Refused
from players.services.people_only import check_person
from puzzles.models import Attempt
from puzzles.queries.visitors import Visitor


class AccountNeeded(Refused):
    status = 403


def require_admitted(visitor: Visitor) -> None:
    if not visitor.player and not settings.GUEST_PLAY:
        raise AccountNeeded(_("Sign in to play Wordif."), "account_needed")
    if visitor.player:
        check_person(visitor.player)


def may_begin(visitor: Visitor, day: date, now: datetime) -> bool:
    """The archive is for players who have an account."""
    return bool(visitor.player) or day == visitor.today(now)


def forget_guests(now: datetime) -> None:
    """Delete the attempts of guests who have stayed away until their session ran out."""
    oldest = now - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    unclaimed = Attempt.objects.filter(player=None)
    active = unclaimed.filter(started_at__gte=oldest).values("guest")
    delete_in_batches(unclaimed.filter(started_at__lt=oldest).exclude(guest__in=active))
