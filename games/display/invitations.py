"""Invitations as their sender and their recipient see them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from core.prepared import prepared
from games.display.clock import days_of_return, describe_clock, time_left
from games.models import Invitation, Terms, Watchers
from games.queries.invitations import listed_for
from players.models import Player
from players.queries.blocks import blocked_between
from players.rules.faces import Face


@dataclass(frozen=True, slots=True)
class InvitationRow:
    id: int
    kind: str
    name: str  # of the other player, if there is one yet
    face: Face | None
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
    found = _listed(player, timezone.now())
    return Invitations(
        [_row(one, one.sender, headline_for_invited(one)) for one in found if one.sender != player],
        [_row(one, one.recipient, _own_headline(one)) for one in found if one.sender == player],
    )


@prepared
def _listed(player: Player, now: datetime) -> QuerySet[Invitation]:
    return listed_for(player, now).order_by("sent_at", "pk")


def describe_terms(terms: Terms) -> tuple[str, ...]:
    return (
        str(terms.dictionary),
        _("Random board") if terms.random_board else _("Standard board"),
        describe_clock(terms.clock),
        *([_("Words checked as you play")] if terms.check_words else []),
        *([] if terms.allows_vacation or terms.clock.is_live else [_("No vacation")]),
        *([_("Friends and groups may watch")] if terms.watchers == Watchers.FRIENDS else []),
        *([_("Anyone with the link may watch")] if terms.watchers == Watchers.LINK else []),
    )


def vacation_note(viewer: Player, name: str) -> str:
    """When the player of that name is back, if they are away and `viewer` could invite them."""
    other = Player.objects.named(name) if name else None
    if not other or blocked_between(viewer.pk, other.pk):
        return ""
    if not (day := days_of_return([other], timezone.now()).get(other.pk)):
        return ""
    wording = _("%(name)s is on vacation, and back on %(day)s.")
    return wording % {"name": other.face.label, "day": date_format(day, _("j F"))}


def headline_for_invited(invitation: Invitation) -> str:
    name = {"name": invitation.sender.face.label}
    if invitation.rematch_of_id:
        return _("%(name)s wants a rematch") % name
    return _("%(name)s invites you to play") % name


def _own_headline(invitation: Invitation) -> str:
    lapsed = invitation.has_lapsed
    if invitation.recipient:
        name = {"name": invitation.recipient.face.label}
        if invitation.answer:
            return _("%(name)s declined") % name
        return (_("%(name)s did not answer") if lapsed else _("Waiting for %(name)s")) % name
    if invitation.kind == Invitation.Kind.LINK:
        return _("Nobody used your link") if lapsed else _("Your invitation link")
    if invitation.group:
        waits = (
            _("Nobody in %(group)s accepted") if lapsed else _("Looking for someone in %(group)s")
        )
        return waits % {"group": invitation.group.name}
    return _("No stranger was found") if lapsed else _("Looking for a stranger")


def _row(invitation: Invitation, other: Player | None, headline: str) -> InvitationRow:
    closed = invitation.answer or invitation.has_lapsed
    return InvitationRow(
        id=invitation.pk,
        kind=invitation.kind,
        name=other.name if other else "",
        face=other.face if other else None,
        headline=headline,
        terms=describe_terms(invitation.terms),
        left="" if closed else time_left(invitation.lapses_at, timezone.now()),
        path=invitation.get_absolute_url(),
    )
