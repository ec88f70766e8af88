"""Notes who comes to a topic's page and who goes. An open page says so every two seconds."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from players.models import Player, Presence
from players.writing import insert_all

LASTS = timedelta(seconds=6)  # which outlasts a reload, or one lost ping

# Sent with `topic`, `player_id` and `present` when someone has come or gone, after the commit.
changed = Signal()


def note_present(seen: Collection[tuple[str, int]]) -> None:
    """Each of these topics and players has just been heard from."""
    ids = {player_id for _topic, player_id in seen}
    active = set(Player.objects.people().filter(pk__in=ids).values_list("pk", flat=True))
    # In one order, so that two processes wait in turn and never deadlock.
    if not (pairs := sorted({pair for pair in seen if pair[1] in active})):
        return
    with transaction.atomic():
        now = timezone.now()
        known = Presence.objects.filter(player__in=active, until__gt=now)
        stayed = set(known.values_list("topic", "player"))
        rows = [Presence(topic=topic, player_id=pk, until=now + LASTS) for topic, pk in pairs]
        insert_all(rows, unique=["topic", "player_id"], update=["until"])
    _tell((pair for pair in pairs if pair not in stayed), present=True)


def drop_absent() -> None:
    """Tell of those who have fallen silent."""
    silent = Presence.objects.filter(until__lte=timezone.now())
    if not silent.exists():  # On SQLite, a transaction would take the write lock to find out.
        return
    with transaction.atomic():
        gone = list(silent.select_for_update(skip_locked=True))
        Presence.objects.filter(pk__in=[one.pk for one in gone]).delete()
    _tell(((one.topic, one.player_id) for one in gone), present=False)


def _tell(pairs: Iterable[tuple[str, int]], *, present: bool) -> None:
    for topic, player_id in pairs:
        # Django logs a receiver's failure, which then costs no other game or challenge its news.
        changed.send_robust(Presence, topic=topic, player_id=player_id, present=present)
