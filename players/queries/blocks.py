"""Who cannot reach whom."""

from django.db.models import Q, QuerySet

from core.prepared import prepared
from players.models import Block, Player


def blocked_between(one_id: int, other_id: int) -> bool:
    """Whether either has blocked the other."""
    return _among.exists([one_id, other_id])


@prepared
def _among(ids: list[int]) -> QuerySet[Block]:
    return Block.objects.filter(player__in=ids, blocked__in=ids)


def blocked_ids(player_id: int) -> set[int]:
    """Everyone whom this player has blocked or is blocked by."""
    blocks = Block.objects.filter(Q(player=player_id) | Q(blocked=player_id))
    return {pk for pair in blocks.values_list("player", "blocked") for pk in pair} - {player_id}


def blocked_by(player: Player) -> QuerySet[Player]:
    """The people whom `player` has blocked."""
    return Player.objects.people().filter(
        pk__in=Block.objects.filter(player=player).values("blocked")
    )
