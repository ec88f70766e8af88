"""How a player has done against the bots."""

from games.engine.ladder import REMEMBERED, Result
from games.engine.levels import LADDER, Level
from games.models import Seat
from players.models import Player


def latest_results(player: Player) -> list[Result]:
    """The latest first. Draws say nothing about which way to go, and are left out."""
    of_bots = Seat.objects.filter(
        game__seats__player=player,
        player__bot_level__in=LADDER,
        result__in=[Seat.Result.WON, Seat.Result.LOST],
    )
    rows = of_bots.order_by("-game__ended_at", "-game").values_list("player__bot_level", "result")
    latest = rows[:REMEMBERED]
    return [Result(Level(level), result == Seat.Result.LOST) for level, result in latest if level]
