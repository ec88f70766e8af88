"""A program's word that its player is there. A page's pings take a cheaper way of their own."""

from games.models import Seat
from games.models.invitation import LOBBY
from games.services.meeting import come_to
from players.models import Player
from players.services import presence


def at_game(seat: Seat) -> None:
    if seat.game.clock.is_live and not seat.game.is_over:
        come_to(seat)


def at_lobby(player: Player) -> None:
    presence.note_present([(LOBBY, player.pk)])
