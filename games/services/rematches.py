"""Another game on the same terms or another clock, begun by the player who went second."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from core.refusals import Refused
from games.models import Game, Invitation, Seat, Terms, Watchers
from games.rules.clocks import TimeControl
from games.services.invitations import INVITATIONS, accept, note_start, offer
from games.services.starting import start_on


def rematch(
    seat: Seat, clock: TimeControl | None = None, *, only_accept: bool = False
) -> Game | None:
    """Ask for a rematch, or agree to the one asked for. Gives the new game once there is one."""
    old = seat.game
    if not old.is_over:
        raise Refused(_("This game has not ended yet."), "not_over")
    terms = _terms_after(old, clock)
    INVITATIONS.spend(seat.player_id)
    with transaction.atomic():
        # So that two players who tap at once get one game, not two invitations.
        Game.objects.select_for_update(no_key=True).get(pk=old.pk)
        if asked := Invitation.objects.standing_rematch(old.pk):
            if asked.game or asked.sender_id == seat.player_id:
                return asked.game
            if asked.clock != terms.clock and (clock or not only_accept):
                raise Refused(_("A rematch on another clock is already on offer."), "other_clock")
            return accept(asked, seat.player)
        if only_accept:
            raise Refused(_("That rematch is no longer on offer."), "rematch_gone")
        if seat.other.player.is_bot:
            game = start_on(terms, old.pair[1].player, old.pair[0].player)
            note_start(Invitation.Kind.NAME, seat.player, game, rematch_of=old)
            return game
        offer(
            Invitation.Kind.NAME,
            seat.player,
            seat.other.player,
            terms,
            rematch_of=old,
            sender_starts=seat.number == 1,
        )
        return None


def _terms_after(old: Game, clock: TimeControl | None) -> Terms:
    terms = old.terms
    if old.arranged or old.clock.is_live:
        # Nobody chose to go without vacation, and a competition's watchers stay with it.
        watchers = Watchers.NOBODY if old.arranged else terms.watchers
        terms = Terms(
            terms.dictionary, terms.random_board, check_words=terms.check_words, watchers=watchers
        )
    return replace(terms, clock=clock or old.clock)
