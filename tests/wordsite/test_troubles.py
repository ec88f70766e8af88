"""Pages while the database is away, locked or unable to write."""

import logging
import re
import sqlite3
from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.db import DatabaseError, OperationalError, connection, connections, transaction
from django.test import Client

from tests.commands import run
from tests.conftest import PASSWORD
from tests.games.tables import new_game
from wordsite.database.lock_waits import waiting_at_most
from wordsite.database.troubles import trouble_in
from wordsite.http.logs import RequestFilter
from wordsite.views import home

pytestmark = pytest.mark.django_db


@contextmanager
def failing(pattern, message="database or disk is full"):
    """Statements that match `pattern` fail."""

    def fail(execute, sql, *rest):
        if re.match(pattern, sql):
            raise OperationalError(message) from sqlite3.OperationalError(message)
        return execute(sql, *rest)

    with connection.execute_wrapper(fail):
        yield


@pytest.fixture
def browser_of(client_for):
    def make(player, **options):
        client = client_for(player, **options)
        client.raise_request_exception = False
        return client

    return make


@pytest.mark.parametrize("table", ["django_session", "players_player", "games_game"])
@pytest.mark.parametrize("htmx", [False, True])
def test_a_failure_at_any_depth_is_a_503_that_names_its_cause(
    alice, browser_of, caplog, table, htmx
):
    caplog.handler.addFilter(RequestFilter())
    client = browser_of(alice, htmx=htmx)
    with failing(f'.*FROM "{table}"', "database is locked"):
        reply = client.get("/wordfeud/")
    assert (reply.status_code, reply["Retry-After"]) == (503, "5")
    assert "database is busy" in reply.text
    assert reply["Content-Type"].startswith("text/plain" if htmx else "text/html")
    assert "as the database is busy" in caplog.text
    assert "Traceback" not in caplog.text


def test_a_session_that_cannot_be_renewed_spoils_neither_a_page_nor_a_move(alice, bob, browser_of):
    game, client = new_game(alice, bob), browser_of(alice)
    with failing('UPDATE "django_session"'):
        assert client.get(game.get_absolute_url()).status_code == 200
        assert client.post(f"/wordfeud/{game.pk}/pass/", {"step": 0}).status_code == 302
    game.refresh_from_db()
    assert game.step == 1
    assert "sessionid" in client.get("/").cookies


def test_a_sign_in_that_cannot_be_saved_says_so(alice):
    with failing('UPDATE "django_session"'):
        reply = Client().post("/accounts/login/", {"login": "alice", "password": PASSWORD})
    assert (reply.status_code, "disk is full" in reply.text) == (503, True)
    assert "sessionid" not in reply.cookies


def test_a_sign_out_in_another_tab_does_not_spoil_a_page(alice, client_for, monkeypatch):
    def render_while_signing_out(*arguments, render=home.render):
        Session.objects.all().delete()
        return render(*arguments)

    monkeypatch.setattr(home, "render", render_while_signing_out)
    assert client_for(alice).get("/privacy/").status_code == 200
    assert not Session.objects.exists()


@pytest.mark.parametrize("sql", ["SELECT FROM WHERE", "SELECT * FROM nowhere"])
def test_bad_sql_is_not_taken_for_an_outage(sql):
    with pytest.raises(DatabaseError) as raised, transaction.atomic():
        connection.cursor().execute(sql)
    assert trouble_in(raised.value) is None


@pytest.mark.django_db(transaction=True)
def test_a_lock_that_is_held_too_long_gives_a_503(alice, bob, client_for):
    game, client = new_game(alice, bob), client_for(alice)
    other = connections.create_connection("default")
    other.cursor().execute("BEGIN").execute("UPDATE games_game SET step = step")
    try:
        with waiting_at_most(seconds=0.05):
            reply = client.post(f"/wordfeud/{game.pk}/pass/", {"step": 0})
    finally:
        other.close()
    assert (reply.status_code, "database is busy" in reply.text) == (503, True)


@pytest.mark.django_db(transaction=True)
def test_health_says_that_a_read_only_database_cannot_write(client):
    sqlite = connection.vendor == "sqlite"
    setting = "PRAGMA query_only" if sqlite else "SET default_transaction_read_only"
    connection.cursor().execute(f"{setting} = on")
    try:
        report = client.get("/healthz").json()
    finally:
        connection.cursor().execute(f"{setting} = off")
    assert (report["database"], report["cause"]) == ("cannot write", "the database is read-only")
    assert client.get("/healthz").json()["database"] == "ok"


def test_scheduling_on_a_full_disk_does_not_blame_the_answer_pool():
    with failing('INSERT INTO "puzzles_puzzle"'), pytest.raises(OperationalError, match="full"):
        run("schedule_puzzles", "--days=3")


def test_a_log_line_about_a_full_disk_has_no_traceback(caplog):
    caplog.handler.addFilter(RequestFilter())
    error = OperationalError("database or disk is full")
    logging.getLogger("celery.beat").error("Not sent\n%s", "the stack", exc_info=error)
    [line] = caplog.text.splitlines()
    assert line.endswith("Not sent: the disk is full (database or disk is full)")
