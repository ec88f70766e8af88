"""Invitations as their sender and their recipient see them."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.display.time_left import time_left
from games.models import Invitation
from games.models.invitation import TURN_LENGTHS, Terms
from players.models import Player


@dataclass(frozen=True, slots=True)
class InvitationRow:
    id: int
    kind: str
    name: str  # of the other player, if there is one yet
    headline: str
    terms: tuple[str, ...]
    left: str  # empty once it is declined or has lapsed
    path: str


@dataclass(frozen=True, slots=True)
class Invitations:
    received: list[InvitationRow]
    sent: list[InvitationRow]


def invitations_of(player: Player) -> Invitations:
    """Those that wait for `player`'s answer, and their own until accepted or cleared. One query."""
    unanswered = Q(recipient=player, answer="", lapses_at__gt=timezone.now())
    own = Q(sender=player, answer__in=["", Invitation.Answer.DECLINED])
    found = (
        Invitation.objects.reachable()
        .filter(unanswered | own)
        .select_related("sender", "recipient", "dictionary")
        .order_by("sent_at", "pk")
    )
    return Invitations(
        [_row(one, one.sender, headline_for_invited(one)) for one in found if one.sender != player],
        [_row(one, one.recipient, _own_headline(one)) for one in found if one.sender == player],
    )


def describe_terms(terms: Terms) -> tuple[str, ...]:
    return (
        str(terms.dictionary),
        _("Random board") if terms.random_board else _("Standard board"),
        _("%(time)s a turn") % {"time": TURN_LENGTHS.get(terms.turn_length, terms.turn_length)},
        *([_("Words checked as you play")] if terms.check_words else []),
    )


def headline_for_invited(invitation: Invitation) -> str:
    name = {"name": invitation.sender.name}
    if invitation.rematch_of_id:
        return _("%(name)s wants a rematch") % name
    return _("%(name)s invites you to play") % name


def _own_headline(invitation: Invitation) -> str:
    lapsed = invitation.has_lapsed
    if invitation.recipient:
        name = {"name": invitation.recipient.name}
        if invitation.answer:
            return _("%(name)s declined") % name
        return (_("%(name)s did not answer") if lapsed else _("Waiting for %(name)s")) % name
    if invitation.kind == Invitation.Kind.LINK:
        return _("Nobody used your link") if lapsed else _("Your invitation link")
    return _("No stranger was found") if lapsed else _("Looking for a stranger")


def _row(invitation: Invitation, other: Player | None, headline: str) -> InvitationRow:
    closed = invitation.answer or invitation.has_lapsed
    return InvitationRow(
        id=invitation.pk,
        kind=invitation.kind,
        name=other.name if other else "",
        headline=headline,
        terms=describe_terms(invitation.terms),
        left="" if closed else time_left(invitation.lapses_at, timezone.now()),
        path=invitation.get_absolute_url(),
    )
