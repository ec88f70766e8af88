"""Offering a game, and answering an offer.

Locks are taken in this order: a game or a dictionary, an invitation, the players.
"""

import secrets
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Invitation
from games.models.invitation import Terms
from games.rules.layouts import STANDARD, random_layout
from games.services.starting import check_room_for_game, start_game
from players.blocks import blocked_between
from players.changes import bump
from players.limits import Limit
from players.models import Notice, Player
from players.notices.outbox import notify
from players.refusals import Refused
from words.editions import current_edition

INVITATIONS = Limit("invitations", 40, 3600)
MAX_OPEN = 30
_MAX_OPEN_TO_ONE = 5
LIFETIME = timedelta(days=7)
_STRANGER_WAIT = timedelta(days=1)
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
    people = [sender.pk, recipient.pk] if recipient else [sender.pk]
    Player.objects.lock(*people)
    fields = asdict(terms) | more | {"kind": kind, "sender": sender, "recipient": recipient}
    if more.get("form_key") and (repeated := Invitation.objects.filter(**fields).first()):
        return repeated
    _check_may_offer(sender, recipient)
    lifetime = _STRANGER_WAIT if kind == Invitation.Kind.STRANGER else LIFETIME
    invitation = Invitation.objects.create(
        **fields,
        token=secrets.token_urlsafe(16) if kind == Invitation.Kind.LINK else None,
        lapses_at=timezone.now() + lifetime,
    )
    if recipient:
        # One notice an hour at most, however often invitations are withdrawn and sent again.
        key = f"{sender.pk}:{invitation.sent_at:%Y-%m-%dT%H}"
        notify(recipient.pk, Notice.Kind.INVITATION, key, sender=sender.pk)
    bump(*people)
    return invitation


def _check_may_offer(sender: Player, recipient: Player | None) -> None:
    check_room_for_game(sender)
    waiting = Invitation.objects.open().filter(sender=sender)
    if waiting.count() >= MAX_OPEN:
        raise Refused(
            _("You have %(count)d invitations waiting, which is the most allowed. Withdraw one.")
            % {"count": MAX_OPEN}
        )
    if recipient is None:
        return
    _check_may_meet(sender, recipient)
    check_room_for_game(recipient)
    if waiting.filter(recipient=recipient).count() >= _MAX_OPEN_TO_ONE:
        raise Refused(
            _("%(name)s has yet to answer %(count)d invitations from you.")
            % {"name": recipient.name, "count": _MAX_OPEN_TO_ONE}
        )


def _check_may_meet(player: Player, other: Player) -> None:
    if player == other:
        raise Refused(_("You cannot play against yourself."))
    if blocked_between(player.pk, other.pk):
        raise Refused(_("You cannot play against %(name)s.") % {"name": other.name})


@transaction.atomic
def accept(invitation: Invitation, player: Player) -> Game:
    """The game that `player` gets by accepting. Accepting again gives the same game."""
    invitation = _locked(invitation)
    if invitation.game and invitation.recipient_id == player.pk:
        return invitation.game
    if reason := why_closed(invitation):
        raise Refused(reason)
    if invitation.recipient_id not in (None, player.pk):
        raise Refused(_("This invitation is for someone else."))
    sender = invitation.sender
    Player.objects.lock(sender.pk, player.pk)
    _check_may_meet(player, sender)
    first, second = (sender, player) if invitation.sender_starts else (player, sender)
    game = start_on(invitation.terms, first, second)
    invitation.answer = Invitation.Answer.ACCEPTED
    invitation.recipient, invitation.game = player, game
    invitation.save(update_fields=["answer", "recipient", "game"])
    return game


def start_on(terms: Terms, first: Player, second: Player) -> Game:
    """A new game on `terms`, with the dictionary's current edition."""
    return start_game(
        first,
        second,
        current_edition(terms.dictionary.code),
        layout=random_layout(secrets.SystemRandom()) if terms.random_board else STANDARD,
        turn_length=terms.turn_length,
        check_words=terms.check_words,
    )


def record_start(kind: Invitation.Kind, player: Player, game: Game, **more: Any) -> None:
    """Note that `player`'s request began `game` at once, so that a repeat finds that game."""
    Invitation.objects.create(
        **asdict(Terms.of(game)) | more,
        kind=kind,
        sender=player,
        answer=Invitation.Answer.ACCEPTED,
        game=game,
        lapses_at=timezone.now(),
    )


def decline(invitation: Invitation) -> None:
    """For its recipient. The sender's list says so until they clear it."""
    _close(invitation, Invitation.Answer.DECLINED)


def withdraw(invitation: Invitation) -> None:
    """For its sender. This also clears a declined or lapsed invitation from their list."""
    _close(invitation, Invitation.Answer.WITHDRAWN)


@transaction.atomic
def _close(invitation: Invitation, answer: Invitation.Answer) -> None:
    invitation = _locked(invitation)
    if invitation.answer == Invitation.Answer.ACCEPTED:
        raise Refused(_("That invitation has been accepted, and the game has begun."))
    if invitation.answer != Invitation.Answer.WITHDRAWN:
        invitation.answer = answer
        invitation.save(update_fields=["answer"])
        bump(*filter(None, [invitation.sender_id, invitation.recipient_id]))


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
    Invitation.objects.filter(lapses_at__lt=timezone.now() - _KEPT_AFTER_LAPSING).delete()


def _locked(invitation: Invitation) -> Invitation:
    if fresh := Invitation.objects.select_for_update(no_key=True).filter(pk=invitation.pk).first():
        return fresh
    raise Refused(_("This invitation has been withdrawn."))
