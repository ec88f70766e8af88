"""A form that is sent twice, at once or in turn, acts once."""

import os
import re
import socket
from collections import Counter
from copy import deepcopy
from functools import partial
from unittest.mock import Mock

import pytest
from django.apps import apps
from django.core import mail
from django.core.cache import cache
from django.middleware.csrf import get_token
from django.test import Client, RequestFactory
from django.urls import reverse

from core.http import once
from players.models import FriendGroup, FriendLink, Player
from tests.conftest import PASSWORD
from tests.racing import race
from tests.resetting import copy_of_database
from tests.wordsite.security.access import access_table
from tests.wordsite.security.tour import tour
from tests.wordsite.security.world import VIEWERS, client_of

pytestmark = pytest.mark.django_db(transaction=True)
SIGN_UP = {"username": "dan", "email": "dan@example.org", "password1": PASSWORD}


def form_at(client, url, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(url).text)[1]
    return fields | {"csrfmiddlewaretoken": token}


def twin_of(client):
    """The same browser, as it sends a second request before the first is answered."""
    twin = Client(client.handler.enforce_csrf_checks, raise_request_exception=False)
    twin.cookies = deepcopy(client.cookies)
    return twin


def twice_at_once(client, url, form, **options):
    return race(*(partial(twin_of(client).post, url, form, **options) for _ in range(2)))


def test_a_double_tap_makes_one_group_and_both_taps_lead_to_it(alice, client_for):
    client = client_for(alice)
    form = form_at(client, "/groups/new/", name="Cousins")
    replies = [*twice_at_once(client, "/groups/new/", form), client.post("/groups/new/", form)]
    assert {reply["Location"] for reply in replies} == {
        FriendGroup.objects.get().get_absolute_url()
    }


NO_PROCESS = 2**22 + 1  # above the highest id that Linux gives
HERE = socket.gethostname()


@pytest.mark.parametrize(
    ("claimant", "waits"),
    [
        (lambda: f"earlier {NO_PROCESS} {HERE}", False),
        (lambda: f"earlier {os.getpid()} {HERE}", False),
        (lambda: f"{once._THIS_START} {os.getpid()} {HERE}", True),
        (lambda: f"other {os.getppid()} {HERE}", True),
        (lambda: f"other {NO_PROCESS} another.machine", True),
    ],
    ids=["dead", "had our id", "ourselves", "alive", "out of sight"],
)
def test_a_resent_form_waits_only_for_a_process_that_may_be_alive(monkeypatch, claimant, waits):
    cache.set("answering:form", claimant(), 30)
    monkeypatch.setattr(once, "time", clock := Mock())
    clock.sleep.side_effect = lambda _seconds: cache.delete("answering:form")
    assert once._claim("page", "form") is None
    assert clock.sleep.called == waits


def test_the_same_form_from_a_new_page_acts_again(alice, client_for):
    client, tokens = client_for(alice), set()
    FriendLink.objects.create(player=alice)
    for _ in range(2):
        client.post(reverse("players:renew_link"), form_at(client, "/groups/new/"))
        tokens.add(FriendLink.objects.get().token)
    assert len(tokens) == 2


def test_going_back_to_choose_as_before_acts(alice, client_for):
    client = client_for(alice)
    form = form_at(client, "/settings/")
    for zone in ("Asia/Tokyo", "Europe/Paris", "Asia/Tokyo"):
        client.post("/settings/", form | {"time_zone": zone})
    assert Player.objects.get(pk=alice.pk).time_zone == "Asia/Tokyo"


def test_both_taps_on_sign_up_are_signed_in_to_the_one_account():
    client = Client(enforce_csrf_checks=True)
    form = form_at(client, "/accounts/signup/", **SIGN_UP)
    browsers = [reply.client for reply in twice_at_once(client, "/accounts/signup/", form)]
    assert browsers[0].post("/accounts/signup/", form).status_code == 302  # with its new cookies
    dan = Player.objects.named("dan")
    assert [browser.get("/").wsgi_request.user for browser in browsers] == [dan, dan]
    assert len(mail.outbox) == 1


def test_another_browser_does_not_get_the_answer(alice):
    client = Client(enforce_csrf_checks=True)
    form = form_at(client, "/accounts/login/", login="alice", password=PASSWORD)
    assert client.post("/accounts/login/", form).status_code == 302
    reply = Client(enforce_csrf_checks=True).post("/accounts/login/", form)
    assert reply.status_code == 403
    assert "sessionid" not in reply.cookies


_UNCOUNTED = {"sessions.Session", "players.Change"}  # A refresh too many does no harm.


def rows():
    models = apps.get_models(include_auto_created=True)
    counts = {m._meta.label: m._base_manager.count() for m in models}
    return Counter({k: v for k, v in counts.items() if k not in _UNCOUNTED})


def test_every_form_of_the_tour_sent_twice_at_once_does_what_it_does_once(world, settings):
    settings.CACHES = {
        "default": {"BACKEND": "core.cache.SharedCache", "LOCATION": "wordsite_cache"}
    }
    table, faults, acted = access_table(), [], 0
    stops = [stop for stop in tour(world) if table[stop.name][1]]
    put_back = copy_of_database()
    before = rows()
    for stop in stops:
        viewer = next(name for name in ["alice", *VIEWERS] if name in table[stop.name][1])
        form = stop.form | {"csrfmiddlewaretoken": get_token(RequestFactory().get("/"))}
        mail.outbox.clear()
        single = twin_of(client_of(world, viewer)).post(stop.url, form)
        expected = rows(), len(mail.outbox)
        acted += expected[0] != before
        put_back()
        mail.outbox.clear()
        replies = twice_at_once(client_of(world, viewer), stop.url, form)
        statuses = {reply.status_code for reply in replies}
        if stop.name == "players:offer_push":  # It is shown once, so the second gets nothing.
            statuses.remove(204)
        if (rows(), len(mail.outbox)) != expected or statuses != {single.status_code}:
            faults.append(f"{stop.name}: {statuses}, more rows: {rows() - expected[0]}")
        put_back()
    assert not faults
    assert acted > 15
