"""Nothing that a client sends gets a 500. MALFORMED_SEED and MALFORMED_TRIES search further."""

import os
import re
import traceback
from dataclasses import replace
from html.parser import HTMLParser
from random import Random

import pytest
from django.apps import apps

from tests.wordsite.security.access import access_table
from tests.wordsite.security.malformed import (
    COOKIES,
    DATES,
    HEADERS,
    NUMBERS,
    any_value,
    fields_read,
    spoilt,
)
from tests.wordsite.security.tour import tour
from tests.wordsite.security.world import client_of, undone

SEED = int(os.environ.get("MALFORMED_SEED", 1))
TRIES = int(os.environ.get("MALFORMED_TRIES", 1))  # for each field of each URL
ACTIONS = {"puzzles": "retire", "games": "dismiss"}


class Inputs(HTMLParser):
    """What a page's forms would send as they stand."""

    def __init__(self, html):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given.get("name")
        elif tag == "option" and "selected" in given:
            self.values[self.select] = given.get("value") or ""
        elif tag == "input" and given.get("type") != "submit" and given.get("value"):
            self.values[given.get("name")] = given["value"]


class Thrower:
    def __init__(self, world):
        self.world, self.crashes, self.unreached = world, {}, []

    def send_sound(self, viewer, method, stop):
        """The request that the others spoil. If it missed its view, they would prove nothing."""
        reply = self.send(viewer, method, stop)
        if reply and not _reached(reply, stop):
            self.unreached.append(f"{method} {stop.url} as {viewer}: {reply.status_code}")
        return reply

    def send(self, viewer, method, stop, **environ):
        client = client_of(self.world, viewer)
        form = [stop.form] if method == "post" else []
        reply = None
        try:
            with undone():
                reply = getattr(client, method)(stop.url, *form, **environ)
                if reply.status_code < 500:
                    return reply
                raise reply.exc_info[1]
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            sent = f"{method} {stop.url:.150} {stop.form!r:.300} {environ!r:.100}"
            self.crashes[stop.name, place.lineno] = f"{sent}\n  {error!r:.120} in {place.name}"
        return reply

    def check(self):
        if faults := [*self.crashes.values(), *self.unreached]:
            pytest.fail("\n".join(faults))


def _reached(reply, stop):
    match = reply.wsgi_request.resolver_match
    turned_away = reply.status_code in {401, 403, 404, 405} or "/login/?" in reply.get(
        "Location", ""
    )
    # The health check is answered before any URL is resolved.
    return not turned_away and (match.view_name if match else "health") == stop.name


@pytest.fixture
def thrower(world):
    return Thrower(world)


def test_malformed_paths_queries_and_forms(world, thrower):
    table = access_table()
    for stop in tour(world):
        random = Random(f"{SEED} {stop.name}")
        # Pages for signing in send those who are signed in away.
        order = ["visitor"] * stop.route.startswith("accounts/") + ["alice", "bob", "superuser"]
        for method, part, may in zip(
            ("get", "post"), ("query", "form"), table[stop.name], strict=True
        ):
            viewer = next((viewer for viewer in order if viewer in may), None)
            if not viewer or stop.name == stop.route:  # Those with no name only redirect.
                continue
            with fields_read() as names:
                reply = thrower.send_sound(viewer, method, stop)
            if method == "get" and stop.name.endswith(("_add", "_change")):
                stop = replace(stop, form=Inputs(reply.text).values | stop.form)
            places = [(part, name) for name in names]
            places += [("arguments", index) for index in range(len(stop.arguments))]
            if method == "post" and stop.query:
                places += [("query", name) for name in stop.query]
            places *= TRIES
            if stop.route.startswith(("accounts/", "admin/")) and "puzzle/" not in stop.route:
                # These are hundreds of pages on the same few views.
                places = random.sample(places, min(len(places), 2 * TRIES))
            for where, name in places:
                htmx = {"HTTP_HX_REQUEST": "true"} if random.random() < 0.3 else {}
                bad = spoilt(stop, where, name, any_value(random, where))
                thrower.send(viewer, method, bad, **htmx)
    thrower.check()


def test_a_request_that_misses_its_view_fails_the_search(world, thrower):
    game = next(stop for stop in tour(world) if stop.name == "games:game")
    thrower.send_sound("alice", "get", spoilt(game, "arguments", 0, 0))
    with pytest.raises(pytest.fail.Exception, match="as alice: 404"):
        thrower.check()


def test_requests_that_once_crashed(world, thrower):
    stops = {stop.name: stop for stop in tour(world)}
    for viewer, name, field, value in [
        ("visitor", "account_login", "next", "//[::1"),
        ("superuser", "admin:players_signuplink_change", "_to_field", ""),
        ("superuser", "admin:auth_group_change", "permissions", 2**63),
    ]:
        thrower.send_sound(viewer, "post", stops[name])
        thrower.send(viewer, "post", spoilt(stops[name], "form", field, value))
    thrower.check()


def test_numbers_and_dates_at_their_limits_in_paths(world, thrower):
    for stop in tour(world):
        if "<int:" in stop.route:
            for method in ("get", "post"):
                viewer = "superuser" if stop.name.startswith("admin") else "alice"
                thrower.send(viewer, method, spoilt(stop, "arguments", 0, 2**63))
        for day in DATES[:2] if "<date:" in stop.route else []:
            for method in ("get", "post"):
                thrower.send("alice", method, spoilt(stop, "arguments", 0, day))
    thrower.check()


def test_malformed_filters_and_actions_in_the_admins_lists(world, thrower):
    random = Random(SEED)
    lookups = ["exact", "in", "gte", "range", "regex", "isnull", "isempty", "year", "date", "a__b"]
    for stop in tour(world):
        if not stop.name.endswith("_changelist"):
            continue
        _admin, app, model, _ = stop.route.split("/")
        page = thrower.send_sound("superuser", "get", stop)
        columns = [field.name for field in apps.get_model(app, model)._meta.fields]
        offered = sorted(set(re.findall(r"[?;](\w+__\w+)=", page.text)))
        made_up = [f"{random.choice(columns)}__{random.choice(lookups)}" for _ in range(3)]
        for name in [*offered, *made_up] * TRIES:
            thrower.send(
                "superuser", "get", spoilt(stop, "query", name, any_value(random, "query"))
            )
        for name, value in [("id__in", 2**63), ("id__regex", "("), ("o", random.choice(NUMBERS))]:
            thrower.send("superuser", "get", spoilt(stop, "query", name, value))
        for chosen in ("x", 2**63):
            form = {"action": ACTIONS.get(app, "delete_selected"), "_selected_action": chosen}
            thrower.send("superuser", "post", replace(stop, form=form))
    thrower.check()


def test_odd_headers_and_cookies(world, thrower, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    stops = {stop.name: stop for stop in tour(world)}
    # "+2AA-" is half a surrogate pair in UTF-7, which no database takes.
    search = spoilt(stops["players:friends"], "query", "name", "+2AA-")
    thrower.send_sound("alice", "get", search)
    thrower.send_sound("visitor", "post", stops["account_login"])
    for environ in [*HEADERS, *({"HTTP_COOKIE": cookie} for cookie in COOKIES)]:
        thrower.send("alice", "get", search, HTTP_HX_REQUEST="true", **environ)
        thrower.send("visitor", "post", stops["account_login"], HTTP_HX_REQUEST="true", **environ)
    thrower.check()
