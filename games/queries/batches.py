"""Reading any number of one player's games in constant memory."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.models import Game, Seat

_AT_ONCE = 50


def games_in_batches(seats: QuerySet[Seat]) -> Iterator[list[Game]]:
    """Those seats' games by id, with their pairs. Nothing stays open from one batch to the next."""
    ids, last = seats.order_by("game").values_list("game", flat=True), 0
    while batch := list(ids.filter(game__gt=last)[:_AT_ONCE]):
        games = Game.objects.filter(pk__in=batch).select_related("edition__dictionary")
        yield list(games.with_seats().order_by("pk"))
        last = batch[-1]
