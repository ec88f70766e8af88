import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.wordsite.security.access import access_table
from tests.wordsite.security.tour import routes, tour
from tests.wordsite.security.world import VIEWERS, client_of, undone

pytestmark = pytest.mark.one_database

_WRITE = re.compile(r'(INSERT|UPDATE|DELETE)\b[^"]*"(\w+)"')
# A sound POST to any other URL of ours must write, or its refusals would prove nothing.
_WRITE_NOTHING = {"games:draft", "games:try_draft", "games:try_judge", "players:remove_device"}
_WRITE_NOTHING |= {"training:position_draft", "training:mistake_draft"}
_WRITE_NOTHING |= {"training:position"}  # A guest's try is kept in their session.
_WRITE_NOTHING |= {"puzzles:example"}  # Its steps are kept in its address.
_WAYS_IN = {"/accounts/login/", "/admin/login/"}


@contextmanager
def tables_written():
    tables = set()

    def watch(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if (write := _WRITE.match(sql)) and (write[1] == "INSERT" or context["cursor"].rowcount):
            tables.add(write[2])
        return result

    with connection.execute_wrapper(watch):
        yield tables
    tables -= {"django_session", "players_heartbeat"}  # Neither records what anybody did.


def let_in(reply):
    target = urlsplit(reply.get("Location", "")).path
    sent_on = (reply.wsgi_request.path, target) == ("/admin/logout/", "/admin/")
    return reply.status_code < 400 and target not in _WAYS_IN and not sent_on


def faults_at(stop, world, viewer, may_get, may_post):
    with undone(), tables_written() as written:
        reply = client_of(world, viewer).get(stop.url)
    if stop.name == "account_confirm_email":  # Another's link signs out, which ends open streams.
        written.discard("players_change")
    if stop.name in {"games:game", "games:changes"}:  # A turn that is seen needs no mail.
        written.discard("players_notice")
    if reply.status_code >= 500 or let_in(reply) != may_get or written:
        yield f"GET {reply.status_code} {reply.get('Location', '')} wrote {written}"

    with undone(), tables_written() as written:
        reply = client_of(world, viewer).post(stop.url, stop.form)
    if may_post:
        ours = not stop.route.startswith(("accounts/", "admin/"))
        right = written or (let_in(reply) and (not ours or stop.name in _WRITE_NOTHING))
    else:
        # A page may answer a POST as it does a GET.
        right = not written and (may_get or not let_in(reply))
    if reply.status_code >= 500 or not right:
        yield f"POST {reply.status_code} {reply.get('Location', '')} wrote {written}"


def test_every_url_has_its_line_in_the_access_table():
    assert {name for name, _route in routes()} == set(access_table())


def test_each_viewer_sees_and_does_only_what_the_table_allows(world):
    table = access_table()
    faults = [
        f"{stop.name} as {viewer}: {fault}"
        for stop in tour(world)
        for viewer in VIEWERS
        for fault in faults_at(stop, world, viewer, *(viewer in may for may in table[stop.name]))
    ]
    if faults:
        pytest.fail("\n".join(faults))
