"""Long jobs as short writes, with room between them for everybody else's."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection
from django.db.models import QuerySet

_T = TypeVar("_T")

_WORK_SECONDS = 0.2
# SQLite keeps no queue: a writer that waits tries again, at last only every 0.1 seconds.
_REST_SECONDS = 0.11
_DELETE_AT_ONCE = 500


def paced(items: Iterable[_T]) -> Iterator[_T]:
    """`items`, for a loop that writes each in a transaction of its own.

    Such transactions follow each other too closely for a move to get between them, so this rests
    now and then, for long enough that every waiting writer has a try.
    """
    rested = time.monotonic()
    for item in items:
        if time.monotonic() - rested >= _WORK_SECONDS:
            if connection.vendor == "sqlite" and not connection.in_atomic_block:
                time.sleep(_REST_SECONDS)
            rested = time.monotonic()
        yield item


def batches(items: Sequence[_T], size: int) -> Iterator[Sequence[_T]]:
    """`items` in slices of `size`, paced."""
    return paced(items[start : start + size] for start in range(0, len(items), size))


def delete_in_batches(rows: QuerySet[Any]) -> None:
    """Delete `rows`, except any that has stopped matching by the time that its turn comes."""
    for ids in batches(list(rows.values_list("pk", flat=True)), _DELETE_AT_ONCE):
        rows.filter(pk__in=ids).delete()
