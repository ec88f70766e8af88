"""A player's way into their own games."""

from django.utils.translation import gettext as _

from core.prepared import prepared
from core.refusals import Refused
from games.models import Game, Seat
from games.models.game import GameQuerySet
from games.services.turns import up_to_date
from players.models import Player


def seat_in(game_id: int, player: Player) -> Seat | None:
    """Their seat in a game whose clock has just been checked, or None if they have none."""
    for game in up_to_date(_own_game(game_id, player)):
        return game.seat_of(player)
    return None


@prepared
def _own_game(game_id: int, player: Player) -> GameQuerySet:
    return Game.objects.played_by(player).filter(pk=game_id).with_dictionary()


def check_over(game: Game) -> None:
    """Its history holds both racks, so nobody has it while the game runs."""
    if not game.is_over:
        raise Refused(
            _("A game can be replayed, downloaded and shared once it has ended."), "not_over"
        )
