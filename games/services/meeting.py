"""Brings the two players of a live game together, and starts its clocks when both are there."""

from django.db import transaction
from django.utils import timezone

from games.models import ClockState, Game, Seat
from games.queries import deadlines
from games.rules.clocks import COUNTDOWN
from games.services import clock
from games.services.aftermath import after_turns
from players.queries.presence import present_at
from players.services import presence
from players.services.changes import announce


def come_to(seat: Seat) -> None:
    """Note that this player has their live game open."""
    presence.note_present([(seat.game.topic, seat.player_id)])
    if seat.game.clock_state == ClockState.WAITING:
        _begin_if_met(seat.game_id)


def presence_changed(topic: str, present: bool, **kwargs: object) -> None:
    kind, _colon, game_id = topic.partition(":")
    if kind == "game":
        if present:
            _begin_if_met(int(game_id))
        announce(topic)


@transaction.atomic
def _begin_if_met(game_id: int) -> None:
    waiting = Game.objects.filter(pk=game_id, clock_state=ClockState.WAITING)
    if not (game := waiting.select_for_update(no_key=True).first()):
        return
    now = timezone.now()
    deadlines.credit_outages([game])
    if clock.is_late(game, now):
        return
    here = present_at(game.topic)
    game.seats.filter(player__in=here, came=False).update(came=True)
    if all(seat.player.is_bot or seat.player_id in here for seat in game.pair):
        clock.start_clock(game, now + COUNTDOWN)
        game.moved_at = now
        game.save(update_fields=["moved_at", *clock.CLOCK_FIELDS])
        after_turns([game], now)
