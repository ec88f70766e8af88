from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.db import OperationalError, connection
from django.test import Client

from core.cache import TABLE, shared
from core.limits import Limit, TooFast
from players.http.requests import sender_of
from tests.games.tables import new_game
from tests.racing import race

HOURLY = Limit("test", 2, 3600)
THREADS = 8


def test_a_limit_holds_for_an_hour_from_its_first_use_and_for_one_sender(travel):
    travel(datetime(2027, 1, 1, 12, 59, tzinfo=UTC))
    HOURLY.spend("alice")
    HOURLY.spend("alice")
    travel(timedelta(minutes=40))
    with pytest.raises(TooFast, match="20 minutes"):
        HOURLY.spend("alice")
    HOURLY.spend("bob")
    travel(timedelta(minutes=20))
    HOURLY.spend("alice")
    HOURLY.spend("alice")
    with pytest.raises(TooFast, match="60 minutes"):
        HOURLY.spend("alice")


def in_threads(rounds, call):
    """What `call(thread, round)` gave, each time."""

    def repeat(thread):
        return [call(thread, round_) for round_ in range(rounds)]

    results = race(*(partial(repeat, thread) for thread in range(THREADS)))
    return [one for many in results for one in many]


def test_a_limit_is_exact_under_eight_threads(transactional_db):
    def passes(thread, round_):
        try:
            Limit("test", 120, 600).spend("alice")
        except TooFast:
            return False
        return True

    assert sum(in_threads(50, passes)) == 120


def test_eight_threads_get_exactly_the_chat_s_limit(transactional_db, alice, bob, client_for):
    game = new_game(alice, bob)
    clients = [client_for(alice, htmx=True) for _ in range(THREADS)]

    def send(thread, round_):
        text = {"text": f"Message {thread}.{round_}"}
        return clients[thread].post(f"/wordfeud/{game.pk}/chat/send/", text).status_code

    assert sorted(in_threads(4, send)) == [200] * 20 + [429] * 12
    assert game.chat.count() == 20


def test_eight_threads_get_no_more_guesses_at_a_password(transactional_db, alice):
    def guess(thread, round_):
        form = {"login": "alice", "password": f"guess {thread}.{round_}"}
        return "password is wrong" in Client().post("/accounts/login/", form).text

    assert 0 < sum(in_threads(2, guess)) <= 5


def test_one_thread_of_eight_takes_over_a_lapsed_entry(transactional_db):
    cache.set("lock", "old", -1)
    assert sum(in_threads(1, lambda thread, round_: cache.add("lock", thread))) == 1


def test_only_lapsed_entries_are_forgotten(db):
    cache.set("lapsed", 1, -1)
    cache.set("live", 2)
    cache.set("lasting", 3, None)
    shared.forget_lapsed()
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT COUNT(*) FROM {TABLE} WHERE cache_key LIKE %s", [cache.make_key("%")]
        )
        assert cursor.fetchone() == (2,)
    assert cache.get_many(["lapsed", "live", "lasting"]) == {"live": 2, "lasting": 3}


def test_a_database_that_cannot_write_is_not_mistaken_for_too_many_tries(db, client):
    def full(execute, sql, *rest):
        if sql.startswith("INSERT"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(full):
        assert "CAT" in client.get("/finder/", {"letters": "TAC"}).text
        with pytest.raises(OperationalError):
            cache.add("lock", True)


def test_a_guest_s_ipv6_network_is_one_sender(rf):
    def sender(address):
        request = rf.get("/", REMOTE_ADDR=address)
        request.user = AnonymousUser()
        return sender_of(request)

    assert sender("2001:db8::1") == sender("2001:db8::2") != sender("2001:db8:0:1::1")
