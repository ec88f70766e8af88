from games.display.lists import turn_count
from players import friends
from players.models import Player


def counts_of(player: Player) -> dict[str, int]:
    """What waits for `player`. An element with data-count="NAME" shows one, and is kept fresh."""
    return {
        "turns": turn_count(player),
        "requests": friends.asking(player).count(),
    }
