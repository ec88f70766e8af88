"""Another game on the same terms, begun by the player who went second."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game, Invitation, Seat
from games.models.invitation import Terms
from games.services.invitations import INVITATIONS, accept, offer, record_start, start_on
from players.refusals import Refused


def rematch(seat: Seat) -> Game | None:
    """Ask for a rematch, or agree to the one asked for. Gives the new game once there is one."""
    old = seat.game
    if not old.is_over:
        raise Refused(_("This game has not ended yet."))
    INVITATIONS.spend(seat.player_id)
    with transaction.atomic():
        # So that two players who tap at once get one game, not two invitations.
        Game.objects.select_for_update(no_key=True).get(pk=old.pk)
        if asked := standing_rematch(old.pk):
            if asked.game or asked.sender_id == seat.player_id:
                return asked.game
            return accept(asked, seat.player)
        if seat.other.player.is_bot:
            game = start_on(Terms.of(old), old.pair[1].player, old.pair[0].player)
            record_start(Invitation.Kind.NAME, seat.player, game, rematch_of=old)
            return game
        offer(
            Invitation.Kind.NAME,
            seat.player,
            seat.other.player,
            Terms.of(old),
            rematch_of=old,
            sender_starts=seat.number == 1,
        )
        return None


def standing_rematch(game_id: int) -> Invitation | None:
    """The invitation to this game's rematch, if one is open or was accepted."""
    asked = Invitation.objects.filter(rematch_of=game_id)
    return (asked.open() | asked.exclude(game=None)).first()
