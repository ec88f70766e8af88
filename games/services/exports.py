"""Handing a player their finished games in bulk."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import prefetch_related_objects

from core.limits import Limit
from games.models import Game, Seat
from games.queries.batches import games_in_batches
from games.services.turns import settle_games_of
from players.models import Player

_EXPORTS = Limit("game-exports", 30, 3600)


def finished_games(player: Player, after: int, since: datetime | None) -> Iterator[list[Game]]:
    """Batches, with their moves, of those after that id which have ended since that moment."""
    _EXPORTS.spend(player.pk)
    settle_games_of(player)
    seats = Seat.objects.filter(player=player, game__pk__gt=after).exclude(result="")
    return map(
        _with_moves, games_in_batches(seats.filter(game__ended_at__gte=since) if since else seats)
    )


def _with_moves(games: list[Game]) -> list[Game]:
    prefetch_related_objects(games, "moves")
    return games
