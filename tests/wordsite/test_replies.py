import logging
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from players.queries import workers
from players.services import outages
from puzzles.services import publishing
from wordsite.http.logs import RequestFilter
from wordsite.tasks import sweep
from wordsite.views import home

pytestmark = pytest.mark.django_db


def test_an_expired_login_sends_htmx_to_the_login_page_and_then_back(client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/wordfeud/7/"}
    reply = client.post("/settings/", headers=headers)
    assert reply["HX-Redirect"] == "/accounts/login/?next=/wordfeud/7/"
    assert reply.content == b""


def test_a_form_without_its_token_is_told_to_reload():
    reply = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert (reply.status_code, "Reload it" in reply.text) == (403, True)


def test_htmx_gets_an_error_as_plain_text(client):
    reply = client.get("/nowhere/", headers={"HX-Request": "true"})
    assert (reply.status_code, reply["Content-Type"]) == (404, "text/plain; charset=utf-8")


def test_nul_is_refused_before_any_view(client):
    reply = client.post("/accounts/login/", {"login": "a\0b"})
    assert (reply.status_code, "NUL" in reply.text) == (400, True)


def test_an_oversized_upload_is_refused_unread(client):
    reply = client.post("/accounts/login/", {"file": SimpleUploadedFile("big", bytes(2**21))})
    assert (reply.status_code, "2 MB" in reply.text) == (413, True)
    assert not reply.wsgi_request._read_started


def test_pages_are_private_and_allow_only_our_own_scripts(client):
    reply = client.get("/")
    assert reply["Cache-Control"] == "private, no-store"
    assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert "unsafe" not in reply["Content-Security-Policy"]


def test_a_crash_shows_our_page_and_is_logged_under_the_requests_name(monkeypatch, caplog):
    caplog.handler.addFilter(RequestFilter())
    monkeypatch.setattr(home, "render", None)
    reply = Client(raise_request_exception=False).get("/privacy/")
    assert (reply.status_code, "on our side" in reply.text) == (500, True)
    assert [record.request_id for record in caplog.records] == [reply["X-Request-ID"]]


def test_logs_show_a_secret_links_route_and_not_the_link(client, caplog):
    caplog.handler.addFilter(RequestFilter())
    for logger in ("django", "wordsite.requests"):
        caplog.set_level(logging.INFO, logger)
    client.get("/accounts/invited/s3cret/?next=s3cret")
    client.get("/accounts/password/reset/key/1-s3cret/")
    client.get("/accounts/invited/s3cret/typo/")
    assert "GET /accounts/invited/<token>/ 422" in caplog.text
    assert "/accounts/password/reset/key/<uidb36>-<key>/" in caplog.text
    assert "s3cret" not in caplog.text


def test_health_fails_without_the_database(client, monkeypatch):
    def fail(now):
        raise OperationalError

    monkeypatch.setattr(workers, "pulses", fail)
    reply = client.get("/healthz")
    assert (reply.status_code, reply.json()["database"]) == (503, "unreachable")


def test_health_reports_stalled_sweeps_and_a_missing_puzzle(client, travel):
    def parts():
        report = client.get("/healthz").json()
        return report["sweeps"], report["puzzle"]

    publishing.sweep(today_only=True)
    sweep()
    assert parts() == ("ok", "ok")
    travel(timedelta(days=1))
    assert parts() == ("stalled", "missing")


@pytest.mark.parametrize("queue", ["notices", "slow"])
def test_health_reports_a_worker_that_has_finished_nothing_for_five_minutes(client, travel, queue):
    assert client.get("/healthz").json()[queue] == "stalled"
    outages.note_work_done(queue, timezone.now())
    travel(timedelta(minutes=4))
    assert client.get("/healthz").json()[queue] == "ok"
    travel(timedelta(seconds=50))
    assert client.get("/healthz").json()[queue] == "stalled"
