"""Offering a game, and answering an offer.

Locks are taken in this order: a game or a group, invitations by id, the players.
"""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from core.batches import delete_in_batches
from core.limits import Limit
from core.refusals import Refused
from games.models import Game, Invitation, Terms
from games.models.invitation import LOBBY, InvitationQuerySet
from games.models.notice_kinds import NoticeKind
from games.services.starting import check_room_for_game, start_on
from players.models import Player
from players.notices.outbox import notify
from players.queries.blocks import blocked_between
from players.services.changes import announce, bump
from players.services.suspension import lock_active

INVITATIONS = Limit("invitations", 40, 3600)
MAX_OPEN = 30
_MAX_OPEN_TO_ONE = 5
LIFETIME = timedelta(days=7)
_CHALLENGE_WAIT = timedelta(days=1)
LIVE_WAIT = timedelta(hours=1)  # A tab that has been forgotten still counts as present.
_KEPT_AFTER_LAPSING = timedelta(days=7)


def invite(sender: Player, recipient: Player, terms: Terms, form_key: str = "") -> Invitation:
    """Invite one person. The same `form_key` and terms again give the same invitation."""
    INVITATIONS.spend(sender.pk)
    return offer(Invitation.Kind.NAME, sender, recipient, terms, form_key=form_key)


def invite_by_link(sender: Player, terms: Terms, form_key: str = "") -> Invitation:
    """An invitation that the first person to open its link can accept."""
    INVITATIONS.spend(sender.pk)
    return offer(Invitation.Kind.LINK, sender, None, terms, form_key=form_key)


@transaction.atomic
def offer(
    kind: Invitation.Kind, sender: Player, recipient: Player | None, terms: Terms, **more: Any
) -> Invitation:
    """Save and announce an invitation of any kind. The caller has counted it against the rate."""
    people = [sender, recipient] if recipient else [sender]
    lock_active(*people)
    fields = terms.columns | more | {"kind": kind, "sender": sender, "recipient": recipient}
    if more.get("form_key") and (repeated := Invitation.objects.filter(**fields).first()):
        return repeated
    _check_may_offer(sender, recipient)
    now, lifetime = timezone.now(), LIFETIME
    if kind == Invitation.Kind.STRANGER:
        lifetime = LIVE_WAIT if terms.clock.is_live else _CHALLENGE_WAIT
    invitation = Invitation.objects.create(
        **fields,
        token=secrets.token_urlsafe(16) if kind == Invitation.Kind.LINK else None,
        sent_at=now,
        lapses_at=now + lifetime,
    )
    if recipient:
        # One notice an hour at most, however often invitations are withdrawn and sent again.
        key = f"{sender.pk}:{invitation.sent_at:%Y-%m-%dT%H}"
        notify(recipient.pk, NoticeKind.INVITATION, key, sender=sender.pk)
    publish(invitation)
    return invitation


def _check_may_offer(sender: Player, recipient: Player | None) -> None:
    check_room_for_game(sender)
    waiting = Invitation.objects.open().filter(sender=sender)
    if waiting.count() >= MAX_OPEN:
        raise Refused(
            _("You have %(count)d invitations waiting, which is the most allowed. Withdraw one."),
            "too_many_invitations",
            count=MAX_OPEN,
        )
    if recipient is None:
        return
    _check_may_meet(sender, recipient)
    check_room_for_game(recipient)
    if waiting.filter(recipient=recipient).count() >= _MAX_OPEN_TO_ONE:
        raise Refused(
            _("%(name)s has yet to answer %(count)d invitations from you."),
            "too_many_unanswered",
            name=recipient.marked_name,
            count=_MAX_OPEN_TO_ONE,
        )


def _check_may_meet(player: Player, other: Player) -> None:
    if player == other:
        raise Refused(_("You cannot play against yourself."), "against_yourself")
    if blocked_between(player.pk, other.pk):
        raise Refused(_("You cannot play against %(name)s."), "cannot_play", name=other.marked_name)


@transaction.atomic
def accept(invitation: Invitation, player: Player) -> Game:
    """The game that `player` gets by accepting. Accepting again gives the same game."""
    invitation = _locked(invitation)
    if invitation.game and invitation.recipient_id == player.pk:
        return invitation.game
    if reason := why_closed(invitation):
        raise Refused(reason, "invitation_closed")
    if invitation.recipient_id not in (None, player.pk):
        raise Refused(_("This invitation is for someone else."), "for_someone_else")
    sender = invitation.sender
    Player.objects.lock(sender.pk, player.pk)
    _check_may_meet(player, sender)
    first, second = (sender, player) if invitation.sender_starts else (player, sender)
    game = start_on(invitation.terms, first, second)
    invitation.answer = Invitation.Answer.ACCEPTED
    invitation.recipient, invitation.game = player, game
    invitation.save(update_fields=["answer", "recipient", "game"])
    if invitation.is_challenge:
        announce(LOBBY)
    return game


def note_start(kind: Invitation.Kind, player: Player, game: Game, **more: Any) -> None:
    """Note that `player`'s request began `game` at once, so that a repeat finds that game."""
    Invitation.objects.create(
        **game.terms.columns | more,
        kind=kind,
        sender=player,
        answer=Invitation.Answer.ACCEPTED,
        game=game,
        lapses_at=timezone.now(),
    )


@transaction.atomic
def decline(invitation: Invitation) -> None:
    """For its recipient. The sender's list says so until they clear it."""
    invitation = _unaccepted(invitation)
    if invitation.answer != Invitation.Answer.DECLINED:
        if reason := why_closed(invitation):
            raise Refused(reason, "invitation_closed")
        _close(invitation, Invitation.Answer.DECLINED)


@transaction.atomic
def withdraw(invitation: Invitation) -> str:
    """For its sender. A declined or lapsed one is cleared, and gives why it had closed."""
    invitation = _unaccepted(invitation)
    if invitation.answer == Invitation.Answer.WITHDRAWN:
        return ""
    closed = why_closed(invitation)
    _close(invitation, Invitation.Answer.WITHDRAWN)
    return closed


def end_invitations(player: Player, **kwargs: object) -> None:
    """Withdraw, for good, all that wait from or to `player`. Call it before locking them."""
    withdraw_all(Invitation.objects.filter(Q(sender=player) | Q(recipient=player)))


@transaction.atomic
def withdraw_all(invitations: InvitationQuerySet) -> None:
    for invitation in invitations.filter(answer="").select_for_update(no_key=True).order_by("pk"):
        _close(invitation, Invitation.Answer.WITHDRAWN)


def _unaccepted(invitation: Invitation) -> Invitation:
    invitation = _locked(invitation)
    if invitation.answer == Invitation.Answer.ACCEPTED:
        raise Refused(
            _("That invitation has been accepted, and the game has begun."), "invitation_accepted"
        )
    return invitation


def _close(invitation: Invitation, answer: Invitation.Answer) -> None:
    invitation.answer = answer
    invitation.save(update_fields=["answer"])
    publish(invitation)


def publish(invitation: Invitation) -> None:
    """Refresh the pages that show `invitation`, when this transaction commits."""
    bump(*filter(None, [invitation.sender_id, invitation.recipient_id]))
    if invitation.is_challenge:
        announce(LOBBY)


def why_closed(invitation: Invitation) -> str:
    """Why nobody can accept `invitation` any more, or "" while it is open."""
    if invitation.answer == Invitation.Answer.ACCEPTED:
        return _("Someone else has already accepted this invitation.")
    if invitation.answer == Invitation.Answer.DECLINED:
        return _("This invitation has been declined.")
    if invitation.answer or not invitation.sender.is_active:
        return _("This invitation has been withdrawn.")
    return _("This invitation has lapsed.") if invitation.has_lapsed else ""


def forget_old_invitations() -> None:
    delete_in_batches(Invitation.objects.filter(lapses_at__lt=timezone.now() - _KEPT_AFTER_LAPSING))


def _locked(invitation: Invitation) -> Invitation:
    if fresh := Invitation.objects.select_for_update(no_key=True).filter(pk=invitation.pk).first():
        return fresh
    raise Refused(_("This invitation has been withdrawn."), "invitation_closed")
