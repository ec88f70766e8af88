"""A cache that outlives Redis, because signing in and moving both count against rate limits."""

import logging
from collections.abc import Callable
from time import monotonic
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 5


def _or_local(method: str) -> Callable[..., Any]:
    def call(self: "RedisOrLocalCache", *args: Any, **kwargs: Any) -> Any:
        if monotonic() >= self._retry_at:
            try:
                return getattr(RedisCache, method)(self, *args, **kwargs)
            except RedisError as error:
                _log.warning("Redis is unavailable; using this process's memory: %s", error)
                self._retry_at = monotonic() + _RETRY_SECONDS
        return getattr(self._local, method)(*args, **kwargs)

    return call


class RedisOrLocalCache(RedisCache):
    """Redis, or this process's memory for as long as Redis does not answer."""

    _retry_at = 0.0
    _local = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 20_000}})

    add = _or_local("add")
    delete = _or_local("delete")
    delete_many = _or_local("delete_many")
    get = _or_local("get")
    get_many = _or_local("get_many")
    has_key = _or_local("has_key")
    incr = _or_local("incr")
    set = _or_local("set")
    set_many = _or_local("set_many")
    touch = _or_local("touch")
