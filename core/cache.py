"""The cache that all processes share. It holds rate limits, so every write is one atomic statement.

Django's own database cache reads and then writes, hides a failure to write, and evicts live
entries when it grows. This one keeps its table, and does none of those.
"""

import base64
import pickle
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any, cast

from django.core.cache import cache
from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.db import DatabaseCache
from django.db import connection
from django.utils import timezone

from core.batches import paced

TABLE = "wordsite_cache"
_FORGET_AT_ONCE = 2000

_PUT = (
    f"INSERT INTO {TABLE} AS kept (cache_key, value, expires) VALUES (%(key)s, %(value)s, %(end)s)"
    " ON CONFLICT (cache_key) DO UPDATE SET "
)
_SET = _PUT + "value = excluded.value, expires = excluded.expires"
_LAPSED = "kept.expires <= %(now)s"
_TAKE = _PUT + (
    f"value = CASE WHEN {_LAPSED} THEN '1' ELSE CAST(CAST(kept.value AS integer) + 1 AS text) END,"
    f" expires = CASE WHEN {_LAPSED} THEN excluded.expires ELSE kept.expires END"
    f" WHERE {_LAPSED} OR CAST(kept.value AS integer) < %(most)s"
)


class SharedCache(DatabaseCache):
    def take(self, key: str, most: int, seconds: int) -> timedelta | None:
        """Take one of the `most` that `key` has in the `seconds` from its first use.

        Gives None, or the wait if there is none left.
        """
        key = self.make_and_validate_key(key)
        if _run(_TAKE, key=key, value="1", end=self._end(seconds), most=most):
            return None
        found = _rows(f"SELECT expires FROM {TABLE} WHERE cache_key = %(key)s", key=key)
        # Both databases answer in UTC, but SQLite does not say so.
        return found[0][0].replace(tzinfo=UTC) - timezone.now() if found else timedelta()

    def taken(self, *keys: str) -> int:
        """How many `take` has given out of these keys together."""
        named = {f"key{n}": self.make_and_validate_key(key) for n, key in enumerate(keys)}
        places = ", ".join(f"%({name})s" for name in named)
        live = f"SELECT value FROM {TABLE} WHERE cache_key IN ({places}) AND expires > %(now)s"
        return sum(int(value) for [value] in _rows(live, **named))

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        return self._put(f"{_SET} WHERE {_LAPSED}", key, value, timeout, version)

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self._put(_SET, key, value, timeout, version)

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        found = _rows(
            f"SELECT value FROM {TABLE} WHERE cache_key = %(key)s AND expires > %(now)s",
            key=self.make_and_validate_key(key, version),
        )
        return pickle.loads(base64.b64decode(found[0][0])) if found else default

    def get_many(self, keys: Iterable[str], version: int | None = None) -> dict[str, Any]:
        return super(DatabaseCache, self).get_many(keys, version)

    def delete_if(self, key: str, value: str) -> None:
        """Delete `key`, unless it has since been given another value."""
        delete = f"DELETE FROM {TABLE} WHERE cache_key = %(key)s AND value = %(value)s"
        _run(delete, key=self.make_and_validate_key(key), value=_stored(value))

    def forget_lapsed(self) -> None:
        lapsed = f"SELECT cache_key FROM {TABLE} WHERE expires <= %(now)s LIMIT {_FORGET_AT_ONCE}"
        forget = f"DELETE FROM {TABLE} WHERE expires <= %(now)s AND cache_key IN ({lapsed})"
        for _batch in paced(count()):
            if _run(forget) < _FORGET_AT_ONCE:
                break

    def _put(self, sql: str, key: str, value: Any, timeout: Any, version: int | None) -> bool:
        key = self.make_and_validate_key(key, version)
        return bool(_run(sql, key=key, value=_stored(value), end=self._end(timeout)))

    def _end(self, timeout: Any) -> object:
        end = self.get_backend_timeout(timeout)
        moment = (
            datetime(9999, 1, 1, tzinfo=UTC) if end is None else datetime.fromtimestamp(end, UTC)
        )
        return connection.ops.adapt_datetimefield_value(moment)


shared = cast(SharedCache, cache)


def _stored(value: Any) -> str:
    return base64.b64encode(pickle.dumps(value)).decode()


def _run(sql: str, **values: Any) -> int:
    """The number of rows written."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values | _now())
        return int(cursor.rowcount)


def _rows(sql: str, **values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values | _now())
        return list(cursor.fetchall())


def _now() -> dict[str, Any]:
    return {"now": connection.ops.adapt_datetimefield_value(timezone.now())}
