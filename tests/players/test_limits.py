from datetime import UTC, datetime, timedelta

import pytest

from players.limits import Limit, TooFast
from tests.processes.site import free_port

HOURLY = Limit("test", 2, 3600)


def spend_all(travel):
    travel(datetime(2027, 1, 1, 12, tzinfo=UTC))
    HOURLY.spend("alice")
    HOURLY.spend("alice")


def test_a_limit_holds_for_its_whole_window_and_for_one_sender(travel):
    spend_all(travel)
    travel(timedelta(minutes=40))
    with pytest.raises(TooFast, match="20 minutes"):
        HOURLY.spend("alice")
    HOURLY.spend("bob")
    travel(timedelta(minutes=20))
    HOURLY.spend("alice")


def test_limits_still_hold_with_redis_down(travel, settings):
    location = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {
        "default": {"BACKEND": "wordsite.caches.RedisOrLocalCache", "LOCATION": location}
    }
    spend_all(travel)
    with pytest.raises(TooFast):
        HOURLY.spend("alice")
