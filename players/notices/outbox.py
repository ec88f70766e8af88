"""Writes notices in the caller's transaction."""

from collections.abc import Iterable

from core.queueing import enqueue_soon
from players.models import Notice
from players.writing import insert_all


def notify(player_id: int, kind: str, key: str, **about: int | str) -> None:
    """Tell a player something, once for each `kind` and `key`. `about` is kept for the wording."""
    # One that was dropped as no longer true told them nothing, so it must not silence this one.
    Notice.objects.filter(
        player=player_id, kind=kind, key=key, outcome=Notice.Outcome.OUTDATED
    ).delete()
    notify_all([Notice(player_id=player_id, kind=kind, key=key, about=about)])


def notify_all(notices: Iterable[Notice]) -> None:
    """Save many notices at once, leaving out those whose key is taken."""
    # In one order, so that two sweeps writing the same keys wait in turn and never deadlock.
    ordered = sorted(notices, key=lambda notice: (notice.player_id, notice.kind, notice.key))
    if ordered:
        insert_all(ordered, unique=["player_id", "kind", "key"])
        enqueue_soon("players.tasks.send_notices")
