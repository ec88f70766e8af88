"""Each player's change counter, which tells their open pages to fetch again.

A bump inserts a row and updates none, so it waits for no other transaction and cannot deadlock,
in whatever order players are bumped. A sweep folds each player's rows into one.
"""

from collections import Counter
from collections.abc import Collection

from django.db import connection, transaction
from django.db.models import Count

from players.inserting import insert_all
from players.models import Change

_FOLD_AT_ONCE = 500


def bump(*player_ids: int) -> None:
    """Refresh those players' open pages when this transaction commits."""
    insert_all([Change(player_id=pk) for pk in set(player_ids)])


def counter_of(player_id: int) -> int:
    return counters_of([player_id]).get(player_id, 0)


def counters_of(player_ids: Collection[int]) -> dict[int, int]:
    """The counters of those players who have ever been bumped."""
    # This runs several times a second for everyone online, where the ORM would spend longer on
    # the parameters than the database does on the query.
    ids = ",".join(f"{pk:d}" for pk in player_ids) or "NULL"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT player_id, CAST(SUM(count) AS bigint) FROM {Change._meta.db_table}"
            f" WHERE player_id IN ({ids}) GROUP BY player_id"
        )
        return dict(cursor.fetchall())


def fold() -> None:
    """Replace each player's rows by one, leaving every counter as it is."""
    scattered = Change.objects.values_list("player").annotate(rows=Count("*")).filter(rows__gt=1)
    ids = [pk for pk, _rows in scattered]
    for start in range(0, len(ids), _FOLD_AT_ONCE):
        _fold(ids[start : start + _FOLD_AT_ONCE])


@transaction.atomic
def _fold(player_ids: list[int]) -> None:
    rows = Change.objects.select_for_update(skip_locked=True).filter(player__in=player_ids)
    taken = list(rows.values_list("pk", "player", "count")[:20_000])
    sums: Counter[int] = Counter()
    for _pk, player_id, count in taken:
        sums[player_id] += count
    Change.objects.filter(pk__in=[pk for pk, *_ in taken]).delete()
    Change.objects.bulk_create(Change(player_id=pk, count=count) for pk, count in sums.items())
