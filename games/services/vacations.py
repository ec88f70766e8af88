"""Keeps deadlines in step with vacations, as they are booked and ended."""

from games.models import Game
from games.queries.deadlines import recount
from games.services.aftermath import publish
from games.services.clock import CLOCK_FIELDS
from players.models import Player


def lock_games(player: Player, **kwargs: object) -> list[Game]:
    """The running games that `player`'s vacation pauses. They are locked before the player is."""
    own = player.seats.filter(result="").values("game")
    games = Game.objects.running().filter(pk__in=own, allows_vacation=True)
    return list(games.select_for_update(no_key=True).order_by("pk").with_seats())


def move_deadlines(player: Player, **kwargs: object) -> None:
    games = lock_games(player)
    recount(games)
    Game.objects.bulk_update(games, CLOCK_FIELDS)
    publish(games)
