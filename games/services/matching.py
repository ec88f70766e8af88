"""Pairs strangers who want the same dictionary and board."""

from django.db import transaction
from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Game, Invitation, Seat
from games.models.invitation import Terms
from games.services import starting
from games.services.invitations import INVITATIONS, accept, offer, record_start
from players.blocks import blocked_ids
from players.models import Player
from words.models import Dictionary

_STRANGER = Invitation.Kind.STRANGER


def seek_stranger(
    player: Player, dictionary: Dictionary, random_board: bool, form_key: str = ""
) -> Game | None:
    """A game with whoever has waited longest, or None when `player` has to wait in turn.

    Strangers have agreed on nothing else, so their games have the default turn and no word check.
    """
    INVITATIONS.spend(player.pk)
    wish = {"kind": _STRANGER, "dictionary": dictionary, "random_board": random_board}
    with transaction.atomic():
        # Without a lock on something that both can see, two who came at once would both wait.
        Dictionary.objects.select_for_update(no_key=True).get(pk=dictionary.pk)
        own = Invitation.objects.filter(sender=player, **wish)
        if form_key and (repeated := own.filter(form_key=form_key).exclude(game=None).first()):
            return repeated.game
        if not (found := _longest_waiting(player, wish)):
            if not own.open().exists():
                offer(_STRANGER, player, None, Terms(dictionary, random_board), form_key=form_key)
            return None
        game = accept(found, player)
        record_start(_STRANGER, player, game, form_key=form_key)
        return game


def _longest_waiting(player: Player, wish: dict[str, object]) -> Invitation | None:
    """Locked, and from someone who can play `player` now."""
    seats = Seat.objects.filter(player=OuterRef("sender"), result="")
    running = seats.values("player").annotate(games=Count("*")).values("games")
    return (
        Invitation.objects.select_for_update(no_key=True, of=["self"])
        .filter(**wish, answer="", lapses_at__gt=timezone.now(), sender__is_active=True)
        .exclude(sender__in=blocked_ids(player.pk) | {player.pk})
        .alias(running=Coalesce(Subquery(running), 0))
        .filter(running__lt=starting.MAX_RUNNING_GAMES)
        .order_by("sent_at", "pk")
        .first()
    )
