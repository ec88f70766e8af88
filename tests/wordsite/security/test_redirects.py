import re
from dataclasses import replace
from html import unescape

import pytest
from django.test import Client

from tests.conftest import PASSWORD
from tests.wordsite.security.access import access_table
from tests.wordsite.security.malformed import fields_read
from tests.wordsite.security.tour import tour
from tests.wordsite.security.world import client_of, undone

pytestmark = pytest.mark.one_database

ELSEWHERE = ["https://evil.test/", "//evil.test/", "/\\evil.test/", "/\t/evil.test/"]
_LEADS_AWAY = re.compile(r"(https?:)?[/\\]\s*[/\\]evil\.test")


def targets_of(reply):
    text = reply.getvalue().decode(errors="replace")
    links = re.findall(r'(?:href|action|hx-get|hx-post)="([^"]*)"', text)
    return [reply.get("Location", ""), reply.get("HX-Redirect", ""), *map(unescape, links)]


def test_no_way_back_leads_off_the_site(world):
    table, tried = access_table(), set()
    for stop in tour(world):
        if stop.route.startswith("admin/") and stop.name != "admin:login":
            continue
        signing_in = stop.name in ("account_login", "account_signup", "admin:login")
        for method, may in zip(("get", "post"), table[stop.name], strict=True):
            viewer = "visitor" if signing_in else "alice"

            def send(stop, method=method, viewer=viewer):
                form = [stop.form] if method == "post" else []
                with undone():
                    return getattr(client_of(world, viewer), method)(stop.url, *form)

            with fields_read() as names:
                if may:
                    send(stop)
            for name in names.keys() & {"next", "back"}:
                tried.add(stop.name)
                # allauth's pages share one check, which signing in tries in full.
                shared = stop.route.startswith("accounts/") and not signing_in
                for away in ELSEWHERE[:1] if shared else ELSEWHERE:
                    way = {name: away}
                    reply = send(replace(stop, query=stop.query | way, form=stop.form | way))
                    assert not any(map(_LEADS_AWAY.match, targets_of(reply))), (stop.name, away)
    assert tried >= {"account_login", "players:relation", "words:suggest", "puzzles:rules"}


def test_a_way_back_on_the_site_is_followed(alice):
    form = {"login": "alice", "password": PASSWORD, "next": "/wordif/"}
    assert Client().post("/accounts/login/", form).url == "/wordif/"
