"""Turns a new account into a bot's, for good."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from core.refusals import Refused
from games.models import Invitation
from games.services.invitations import end_invitations
from players.models import Player
from players.services.changes import bump
from players.services.suspension import check_active


def why_not_new(player: Player) -> str:
    """What the account has played, which would otherwise pass for a bot's. Empty if nothing."""
    if player.seats.exists():
        return _("This account has begun a Wordfeud game.")
    if player.attempts.exists():
        return _("This account has begun a Wordif.")
    if player.training_tries.exists():
        return _("This account has begun a training position.")
    if player.entries.exists():
        return _("This account has entered a competition.")
    return ""


def declare_bot(player: Player) -> None:
    """A repeat changes nothing. Invitations that wait were meant for a person, and are withdrawn.

    All that `why_not_new` looks for is written under the player's lock, by services that read
    `declared_bot` under it too. So a game that starts just now either stops this, or is a bot's.
    """
    if not player.declared_bot:
        _check_new(player)  # so that a refusal writes nothing, unless it is a race
        _declare(player)
        player.declared_bot = True


def _check_new(player: Player) -> None:
    if played := why_not_new(player):
        wording = _("Only a new account can become a bot. %(played)s")
        raise Refused(wording, "account_not_new", played=played)


@transaction.atomic
def _declare(player: Player) -> None:
    end_invitations(player)
    [current] = Player.objects.locked(player.pk)
    check_active(current)
    if current.declared_bot:
        transaction.set_rollback(True)  # Those invitations were a bot's after all.
        return
    _check_new(current)
    if Invitation.objects.open().filter(Q(sender=player) | Q(recipient=player)).exists():
        raise Refused(_("An invitation was sent just now. Try again."), "invitation_waiting")
    Player.objects.filter(pk=player.pk).update(declared_bot=True)
    bump(player.pk)
