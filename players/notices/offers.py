"""Offering push to a player who has just moved or invited someone, once."""

from players.models import Player, PushOffer
from players.notices.choices import choice_of
from players.notices.devices import takes_push
from players.notices.wording import kinds


def claim_offer(player: Player, *, needs_install: bool, installed: bool) -> bool:
    """Whether to offer push now. If so, that is recorded, and nobody else gets a yes.

    An iPhone takes push only once the site is installed. So an offer that could only show the way
    there is finished by the installed site.
    """
    if takes_push(player) or _has_declined(player):
        return False
    _offer, is_first = PushOffer.objects.get_or_create(
        player=player, defaults={"awaits_install": needs_install}
    )
    unfinished = PushOffer.objects.filter(player=player, awaits_install=True)
    return is_first or (installed and bool(unfinished.update(awaits_install=False)))


def _has_declined(player: Player) -> bool:
    """What is offered is push in place of gathered mail, and Settings may have refused that."""
    return not all(
        choice_of(player, name).push for name, kind in kinds().items() if kind.is_gathered
    )
