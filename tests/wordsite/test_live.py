from contextlib import ExitStack, contextmanager
from datetime import timedelta

import httpx
import pytest
from django.db import OperationalError, transaction
from django.shortcuts import render

from players.services import friends
from players.services.changes import bump, counters_of
from players.views import preferences
from tests.processes.site import wait_for
from tests.streaming import streaming_server
from wordsite.live import stream, watcher
from wordsite.live.tokens import Grant


@pytest.fixture
def http(transactional_db):
    with streaming_server() as url, httpx.Client(base_url=url, trust_env=False, timeout=30) as http:
        yield http


@contextmanager
def events(http, player):
    with http.stream("GET", Grant(player.pk).address()) as reply:
        assert reply.headers["Content-Type"] == "text/event-stream"
        yield (int(line.removeprefix("data: ")) for line in reply.iter_lines() if line)


def test_stream_tells_its_own_players_committed_changes(http, alice, bob):
    bump(alice.pk)
    with events(http, alice) as for_alice, events(http, bob) as for_bob:
        assert (next(for_alice), next(for_bob)) == (1, 0)
        with transaction.atomic():
            bump(alice.pk)
            transaction.set_rollback(True)
        bump(bob.pk)
        assert next(for_bob) == 1
        bump(alice.pk)
        assert next(for_alice) == 2


def test_quiet_stream_has_a_heartbeat_and_an_end(monkeypatch, http, alice):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.01)
    with events(http, alice) as heard:
        assert [next(heard) for _ in range(3)] == [0, 0, 0]
    monkeypatch.setattr(Grant, "seconds_left", 0.1)
    assert http.get(Grant(alice.pk).address()).text.endswith("event: lapsed\ndata:\n\n")


def test_stream_outlasts_a_database_failure(monkeypatch, http, alice):
    failures = [OperationalError("the server is restarting")]

    def flaky(ids):
        if failures:
            raise failures.pop()
        return counters_of(ids)

    monkeypatch.setattr(watcher, "counters_of", flaky)
    monkeypatch.setattr(watcher, "_RETRY_SECONDS", 0)
    with events(http, alice) as heard:
        assert (next(heard), failures) == (0, [])


def test_stream_needs_a_fresh_token_of_its_own(http, alice, bob, time_machine):
    time_machine.move_to("2020-01-01 12:00 +0000", tick=True)
    old = Grant(alice.pk).address()
    time_machine.shift(timedelta(minutes=61))
    borrowed = (
        Grant(bob.pk).address().split("%3A")[0] + ":" + Grant(alice.pk).address().split("%3A")[1]
    )
    for address in [old, borrowed, "/live/stream", "/live/stream?token=%00%ff:é:"]:
        assert http.get(address).status_code == 403


def test_player_has_ten_streams_and_a_closed_one_is_freed(http, alice):
    with ExitStack() as streams:
        for _ in range(10):
            streams.enter_context(events(http, alice))
        assert http.get(Grant(alice.pk).address()).status_code == 429
    wait_for(lambda: not stream._watcher.streams[alice.pk], "the streams to be freed", 30)


def test_page_carries_the_counter_from_before_its_view_ran(monkeypatch, client_for, alice):
    def render_late(*arguments):
        bump(alice.pk)
        return render(*arguments)

    monkeypatch.setattr(preferences, "render", render_late)
    assert 'data-counter="0"' in client_for(alice).get("/settings/").text


def test_status_has_the_counts_and_nothing_for_a_visitor(client, client_for, alice, bob):
    friends.send_request(bob, alice)
    status = client_for(alice).get("/live/").json()
    assert (status["counter"], status["counts"]["requests"]) == (1, 1)
    assert client.get("/live/").status_code == 204
