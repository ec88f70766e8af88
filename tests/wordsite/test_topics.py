import html
import json
import os
import re
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from urllib.parse import urlsplit

import httpx
import pytest
from django.db import connection, transaction

from players.queries.presence import present_at
from players.services import presence, wakeups
from players.services.changes import announce, bump
from tests.processes.site import wait_for
from tests.streaming import streaming_server
from tests.wordsite import following
from wordsite.live import stream, watcher
from wordsite.live.tokens import HERE_PATH, Grant

pytestmark = pytest.mark.urls("tests.wordsite.following")


@pytest.fixture
def http(transactional_db):
    with streaming_server() as url, httpx.Client(base_url=url, trust_env=False, timeout=30) as http:
        yield http


@pytest.fixture
def no_poll(monkeypatch):
    monkeypatch.setattr(watcher, "_POLL_SECONDS", 3600)


def given(page, name):
    return html.unescape(re.search(rf'data-{name}="([^"]*)"', page.text)[1])


@contextmanager
def events(http, address):
    with http.stream("GET", address) as reply:
        yield (line[6:] for line in reply.iter_lines() if line.startswith("data: "))


@pytest.mark.database
def test_commit_wakes_a_guests_stream_for_its_own_topic_only(no_poll, http, alice):
    assert 'id="live"' not in http.get("/privacy/").text
    with events(http, given(http.get("/hall/"), "stream")) as heard:
        assert next(heard) == "0 0"
        with transaction.atomic():
            announce("hall")
            transaction.set_rollback(True)
        announce("game:1")
        bump(alice.pk)
        announce("hall")
        assert next(heard) == "0 1"
        announce("hall", *(f"game:{n}" for n in range(2000)))  # more than a message holds
        assert next(heard) == "0 2"


def test_poll_finds_a_change_whose_wake_up_was_lost(monkeypatch, http, alice):
    monkeypatch.setattr(wakeups, "ring", lambda topics: None)
    with events(http, Grant(alice.pk, ("hall",)).address()) as heard:
        assert next(heard) == "0 0"
        announce("hall")
        assert next(heard) == "0 1"


def test_pipe_of_a_killed_process_is_cleared_and_a_full_one_holds_nobody_up(settings, tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has NOTIFY")
    settings.CACHE_DIR = tmp_path
    ear = wakeups.listen()
    os.mkfifo(tmp_path / "wakeups" / "killed.pipe")
    for _ in range(200):
        wakeups.ring(["x" * 500])
    assert ear.heard() == {"x" * 500}
    ear.close()
    assert not list((tmp_path / "wakeups").iterdir())


def test_drawing_is_made_once_for_each_language(no_poll, http):
    following.drawn.clear()
    with ExitStack() as stack:
        crowd = []
        for language in ["en", "nl", "en", "en"]:
            page = http.get("/hall/?drawn", headers={"Accept-Language": language})
            crowd.append(stack.enter_context(events(http, given(page, "stream"))))
            assert next(crowd[-1]) == "0 0"
        announce("hall")
        shown = [re.search("act 1 in (..)", json.loads(next(one))["html"])[1] for one in crowd]
        assert shown == ["en", "nl", "en", "en"]
        assert [next(one) for one in crowd] == ["0 1"] * 4
    assert following.drawn == ["hall", "hall"]


def test_drawings_stop_at_the_players_own_news_until_the_view_is_asked_again(
    http, client_for, alice
):
    bump(alice.pk)
    http.cookies["sessionid"] = client_for(alice).cookies["sessionid"].value
    address = given(http.get("/hall/?drawn"), "stream")
    with http.stream("GET", address) as reply:
        lines = filter(None, reply.iter_lines())
        assert next(lines) == "data: 1 0"
        with transaction.atomic():
            bump(alice.pk)
            announce("hall")
        assert next(lines) == "event: lapsed"
    with http.stream("GET", address) as reply:
        assert next(reply.iter_lines()) == "event: lapsed"
    with events(http, given(http.get("/hall/?drawn"), "stream")) as heard:
        assert next(heard) == "2 1"


def test_drawing_that_fails_leaves_the_page_to_fetch(http):
    with events(http, Grant(None, ("hall",), drawing="gone.since.an.upgrade").address()) as heard:
        assert next(heard) == "0 0"
        announce("hall")
        assert next(heard) == "0 1"


def test_guests_together_have_only_so_many_streams(monkeypatch, http):
    monkeypatch.setattr(stream, "_FOR_GUESTS", 1)
    address = Grant(None, ("hall",)).address()
    with events(http, address):
        assert http.get(address).status_code == 429


def test_poll_follows_only_a_fresh_grant_of_the_same_viewer(client, client_for, alice, bob, travel):
    url = given(client_for(alice).get("/hall/?drawn"), "url")
    announce("hall")
    assert client_for(alice).get(url).json()["followed"] == [1]
    assert [one.get(url).status_code for one in (client, client_for(bob))] == [403, 403]
    assert client_for(alice).get("/live/?token=hall").status_code == 403
    travel(timedelta(minutes=6))
    assert client_for(alice).get(url).status_code == 403


def test_pings_make_a_player_present_until_they_stop(monkeypatch, http, alice, bob):
    told = []

    def note(topic, player_id, present, **signal):
        told.append((topic, player_id, present))

    monkeypatch.setattr(presence, "LASTS", timedelta(seconds=0.2))
    presence.changed.connect(note)
    assert http.get(f"{HERE_PATH}?token=hall").status_code == 403
    assert http.get(Grant(bob.pk, ("hall",)).address(HERE_PATH)).status_code == 204
    assert http.get(Grant(alice.pk, ("hall",), ("hall",)).address(HERE_PATH)).status_code == 204
    wait_for(lambda: len(told) == 2, "alice to come and go", 30)
    assert told == [("hall", alice.pk, True), ("hall", alice.pk, False)]


def test_without_streams_the_poll_is_the_ping(client, client_for, alice):
    assert given(client.get("/hall/"), "here") == ""
    here = given(client_for(alice).get("/hall/"), "here")
    assert (urlsplit(here).path, present_at("hall")) == ("/live/", set())
    client_for(alice).get(here)
    assert present_at("hall") == {alice.pk}
