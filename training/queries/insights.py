"""A player's sums over their reviewed games."""

from django.db.models import F, QuerySet

from players.models import Player
from training.models import Insight

RECENT_GAMES = 10


def insights_of(player: Player) -> QuerySet[Insight]:
    """The newest first, without the games in which they took no turn."""
    own = Insight.objects.filter(player=player, opening_turns__gt=0)
    return own.order_by("-ended_at")


def recent_loss(player: Player) -> float | None:
    """The points that they lost a turn in their last games, if any has been reviewed."""
    games = insights_of(player).values_list(
        F("opening_lost") + F("middle_lost") + F("end_lost"),
        F("opening_turns") + F("middle_turns") + F("end_turns"),
    )
    recent = list(games[:RECENT_GAMES])
    return sum(lost for lost, _ in recent) / sum(turns for _, turns in recent) if recent else None
