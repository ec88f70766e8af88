"""Accepting a challenge, and when one ends by itself.

Locks are taken in this order: a group, challenges by id, the players.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Refused
from games.models import Game, Invitation
from games.models.invitation import LIVE
from games.queries.offers import live_seats, maker_is_here, meant_for, on_offer, open_to, waiting
from games.services import invitations
from players.models import FriendGroup, Player

# A live challenge is off the list as soon as its maker is gone, but outlasts a slow page.
GRACE = timedelta(seconds=30)


def check_not_playing_live(player: Player) -> None:
    if live_seats().filter(player=player).exists():
        raise Refused(_("Finish your live game before you begin another."), "playing_live")


@transaction.atomic
def take(challenge_id: int, player: Player, own: Invitation | None = None) -> Game:
    """The game that `player` gets by accepting. Accepting again gives the same game.

    If they were waiting too, `own` is their challenge, which the game also answers.
    """
    challenges = Invitation.objects.challenges()
    if not (challenge := challenges.filter(pk=challenge_id).first()):
        raise _gone()
    pair = [challenge.sender_id, player.pk]
    concerned = Q(pk__in=[challenge_id, own.pk] if own else [challenge_id])
    if challenge.clock.is_live:
        concerned |= LIVE & Q(sender__in=pair, answer="")  # Nobody can play two at once.
    locking = challenges.filter(concerned).select_for_update(no_key=True).order_by("pk")
    locked = {one.pk: one for one in locking}
    if not (challenge := locked.pop(challenge_id, None)):
        raise _gone()
    if challenge.game and challenge.recipient_id == player.pk:
        return challenge.game
    Player.objects.lock(*pair)
    _check_may_take(challenge, player)
    if own and not open_to(challenge.sender).filter(pk=own.pk).exists():
        raise _gone()
    game = invitations.accept(challenge, player)
    if own:
        del locked[own.pk]
        challenges.filter(pk=own.pk).update(answer=Invitation.Answer.ACCEPTED, game=game)
    challenges.filter(pk__in=locked).update(answer=Invitation.Answer.WITHDRAWN)
    return game


def _check_may_take(challenge: Invitation, player: Player) -> None:
    if challenge.sender_id == player.pk:
        raise Refused(_("You cannot play against yourself."), "against_yourself")
    if not Invitation.objects.filter(meant_for(player), pk=challenge.pk).exists():
        raise _gone()  # which tells nothing of a block, or of another group's challenges
    if challenge.answer == Invitation.Answer.ACCEPTED:
        raise Refused(_("Someone else has just accepted that challenge."), "challenge_taken")
    if invitations.why_closed(challenge):
        raise _gone()
    if not on_offer().filter(pk=challenge.pk).exists():
        wording = _("%(name)s has just left the lobby, or begun another game.")
        raise Refused(wording, "maker_unavailable", name=challenge.sender.marked_name)
    if challenge.clock.is_live:
        check_not_playing_live(player)


def _gone() -> Refused:
    return Refused(_("That challenge is no longer open."), "challenge_gone")


def follow_makers(*player_ids: int) -> None:
    """Have live challenges lapse soon if their makers have left, and go on if they are back.

    With no ids, everyone's. Each is a write of its own, which holds no other lock.
    """
    live = waiting().filter(LIVE)
    if player_ids:
        live = live.filter(sender__in=player_ids)
    soon = timezone.now() + GRACE
    for challenge in live:
        row, full = live.filter(pk=challenge.pk), challenge.sent_at + invitations.LIVE_WAIT
        left = row.filter(~maker_is_here(), lapses_at__gt=soon).update(lapses_at=soon)
        back = row.filter(maker_is_here(), lapses_at__lt=full).update(lapses_at=full)
        if left or back:
            invitations.publish(challenge)


def member_left(group: FriendGroup, player: Player, **kwargs: object) -> None:
    invitations.withdraw_all(Invitation.objects.filter(group=group, sender=player))
