"""The limit on reading careers, which are summed from all of a player's games."""

from django.db.models import QuerySet

from core.limits import LocalLimit
from core.prepared import prepared
from games.models import Seat
from players.models import Player

READS = LocalLimit(120)
GAMES_A_READ = 1000
_MOST_CHARGED = 60  # for one career, so that even the longest can be read


@prepared
def _seats_of(player: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player)


def pay_for_career(viewer: Player, player: Player) -> None:
    """Raises `TooFast`. A short career is free."""
    for _ in range(min(_seats_of.count(player) // GAMES_A_READ, _MOST_CHARGED)):
        READS.spend(viewer.pk)
