"""Each topic's change counter, which tells the pages that follow it to fetch again.

A topic is a name such as "player:7", "game:12" or "lobby". Announcing one inserts a row and updates
none, so it waits for no other transaction and cannot deadlock, in whatever order topics are
announced. A sweep folds each topic's rows into one.
"""

import json
from collections import Counter
from collections.abc import Collection

from django.db import connection, transaction
from django.db.models import Count

from core.batches import batches
from players.models import Change
from players.services import wakeups

_FOLD_AT_ONCE = 500


def player_topic(player_id: int) -> str:
    """The topic that all of a player's pages follow."""
    return f"player:{player_id}"


def announce(*topics: str) -> None:
    """Refresh the pages that follow those topics when this transaction commits."""
    if distinct := set(topics):
        with connection.cursor() as cursor:
            cursor.execute(
                f'INSERT INTO "{Change._meta.db_table}" (topic, count)'
                f" SELECT value, 1 FROM {_each()}",
                [json.dumps(list(distinct))],
            )
        transaction.on_commit(lambda: wakeups.ring(distinct))


def bump(*player_ids: int) -> None:
    """Refresh those players' open pages when this transaction commits."""
    announce(*map(player_topic, player_ids))


def counter_of(player_id: int) -> int:
    topic = player_topic(player_id)
    return counters_of([topic])[topic]


def counters_of(topics: Collection[str]) -> dict[str, int]:
    # This runs every second for everyone online, where the ORM would spend longer on the
    # parameters than the database does on the query.
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT value, (SELECT CAST(COALESCE(SUM(count), 0) AS bigint)"
            f" FROM {Change._meta.db_table} WHERE topic = value) FROM {_each()}",
            [json.dumps(list(topics))],
        )
        return dict(cursor.fetchall())


def _each() -> str:
    """SQL for a row of `value` for each text in a JSON array."""
    return "json_each(%s)" if connection.vendor == "sqlite" else "json_array_elements_text(%s)"


def fold() -> None:
    """Replace each topic's rows by one, leaving every counter as it is."""
    recent = Change.objects.filter(topic__in=Change.objects.filter(count=1).values("topic"))
    scattered = recent.values_list("topic").annotate(rows=Count("*")).filter(rows__gt=1)
    for batch in batches([topic for topic, _rows in scattered], _FOLD_AT_ONCE):
        _fold(batch)


@transaction.atomic
def _fold(topics: Collection[str]) -> None:
    rows = Change.objects.select_for_update(skip_locked=True).filter(topic__in=topics)
    taken = list(rows.values_list("pk", "topic", "count")[:20_000])
    sums: Counter[str] = Counter()
    for _pk, topic, count in taken:
        sums[topic] += count
    Change.objects.filter(pk__in=[pk for pk, *_ in taken]).delete()
    Change.objects.bulk_create(Change(topic=topic, count=count) for topic, count in sums.items())
