"""The API in the access table and the secrecy tests."""

import logging
from functools import partial
from unittest.mock import patch

import pytest
from django.test import Client

from games.api import states
from games.models import Game
from games.rules.turns import Swap
from tests.api.clients import tiles_of
from tests.api.conftest import _fresh_request_limit  # noqa: F401
from tests.games.tables import best_action, move, stored
from tests.players.notices.conftest import push_service  # noqa: F401
from tests.puzzles.notation import ANSWER
from tests.wordsite.security.access import SIGNED_IN
from tests.wordsite.security.api_access import Call, api_access_table, api_tour, program_of
from tests.wordsite.security.spying import Leak, other_tiles
from tests.wordsite.security.test_access import tables_written
from tests.wordsite.security.test_secrets import game, midway, spy_on  # noqa: F401
from tests.wordsite.security.world import client_of, undone
from tests.wordsite.test_troubles import failing
from wordsite.api.schema import document
from wordsite.http.logs import RequestFilter
from wordsite.personal_data.deletion import delete_account

pytestmark = pytest.mark.one_database

# A sound POST to any other must write, or its refusals would prove nothing. The game and the
# league are not live, and nobody has entered.
_WRITE_NOTHING = {"here", "check_in", "leave"}


def attempt(call, client):
    with undone(), tables_written() as written:
        return call.send(client), written


def test_every_endpoint_has_its_line_in_the_access_table():
    operations = [one for methods in document()["paths"].values() for one in methods.values()]
    assert sorted(one["operationId"] for one in operations) == sorted(api_access_table())


def test_each_token_sees_and_does_only_what_the_table_allows(world):
    table, faults = api_access_table(), []
    programs = {viewer: program_of(world, viewer) for viewer in sorted(SIGNED_IN - {"editor"})}
    for call in api_tour(world):
        for viewer, program in programs.items():
            reply, written = attempt(call, program)
            if viewer not in table[call.name]:
                right = reply.status_code in (404, 422) and not written
            elif call.name in _WRITE_NOTHING:
                right = reply.status_code in (200, 204, 422)
            else:
                right = reply.status_code < 300 and bool(written) == (call.method != "get")
            if reply.cookies or not right:
                faults.append(f"{call.name} as {viewer}: {reply.body:.200} wrote {written}")
    assert not faults


def test_a_cookie_is_no_token_and_a_read_token_changes_nothing(world):
    reader = program_of(world, "alice", "read")
    for call in api_tour(world):
        for viewer in ("visitor", "alice"):
            reply, written = attempt(call, client_of(world, viewer))
            assert (reply.status_code, reply.json()["code"], written) == (401, "no_token", set())
            assert not reply.cookies
        reply, written = attempt(call, reader)
        assert (reply.status_code, written) == (200 if call.method == "get" else 403, set())


def seen_by(client, call):
    with undone():
        reply = call.send(client)
    assert reply.status_code < 500, call.name
    headers = [f"{name}: {value}" for name, value in reply.items() if name != "X-Request-ID"]
    return "\n".join([f"{reply.status_code} {call.name}", *headers, reply.body.replace(",", "\n")])


def test_no_reply_depends_on_the_secrets(world, midway):  # noqa: F811
    running, spy, other_secrets = midway
    route, step = f"/api/v1/games/{running.pk}", running.step
    calls = [
        # These make rows with new ids and seeds, and read no game or puzzle that was there.
        *(
            call
            for call in api_tour(world)
            if call.name not in ("play_computer", "accept_challenge", "invite", "write")
        ),
        Call("running gcg", "get", f"{route}/gcg", {}, {}),
        Call("gcg export", "get", "/api/v1/games/export", {}, {"format": "gcg"}),
        Call("bob", "get", "/api/v1/players/bob", {}, {}),
        Call("swap", "post", f"{route}/swap", {}, {"step": step, "tiles": running.mover.rack[:2]}),
        Call("pass", "post", f"{route}/pass", {}, {"step": step}),
        Call(
            "play",
            "post",
            f"{route}/play",
            {},
            {"step": step, "tiles": tiles_of(best_action(running))},
        ),
    ]
    program = program_of(world, "alice")
    seen = spy.compare(other_secrets, *(partial(seen_by, program, call) for call in calls))
    assert [text[:3] for text in seen[-6:]] == ["422", *["200"] * 5]
    assert not any(ANSWER in text for text in seen)


def test_a_planted_leak_in_the_api_is_found(world, game, spy_on, monkeypatch):  # noqa: F811
    move(game, Swap(tuple(stored(game).mover.rack[:2])))
    private_view = states.private_view
    monkeypatch.setattr(states, "private_view", lambda seat, board: private_view(seat.other, board))
    call = Call("game", "get", f"/api/v1/games/{game.pk}", {}, {})
    look = partial(seen_by, program_of(world, "alice"), call)
    with pytest.raises(Leak):
        spy_on("alice").compare(other_tiles(game, world.alice), look)


def test_a_token_appears_in_no_log(world, caplog):
    for name in ("", "django", "wordsite.requests"):
        caplog.set_level(logging.DEBUG, name)
    caplog.handler.addFilter(RequestFilter())  # as the site's own handler has
    form = {"name": "My bot", "scope": "play"}
    page = client_of(world, "alice").post("/settings/tokens/new/", form).text
    secret = page.partition('id="secret" value="')[2].partition('"')[0]
    program = Client(raise_request_exception=False, headers={"Authorization": f"Bearer {secret}"})
    calls = list(api_tour(world))
    statuses = {attempt(call, program)[0].status_code for call in calls}
    for misplaced in (f"me?access_token={secret}", secret, f"players/{secret}"):
        statuses.add(Client().get(f"/api/v1/{misplaced}").status_code)
    statuses.add(Client().get("/api/v1/me", headers={"Authorization": secret}).status_code)
    with patch.object(Game.objects, "filter", side_effect=ValueError("A fault")):
        statuses.add(program.get("/api/v1/games").status_code)
    with undone(), failing("SELECT"):
        statuses.add(program.get("/api/v1/games").status_code)
    assert {200, 401, 404, 500, 503} <= statuses
    assert "GET /api/v1/me 200" in caplog.text
    assert "Traceback" in caplog.text
    assert secret[4:] not in caplog.text


def test_on_a_full_disk_all_can_be_read_and_writes_name_the_cause(world, time_machine):
    program, calls = program_of(world, "alice"), list(api_tour(world))
    time_machine.shift(3600)  # so that the token's use is due to be noted
    for call in calls:
        with undone(), failing("INSERT|UPDATE|DELETE"):
            reply = call.send(program)
        if call.method == "get":
            assert reply.status_code == 200, call.name
        elif reply.status_code >= 500:
            assert (reply.json()["code"], reply["Retry-After"]) == ("unavailable", "5"), call.name
            assert "disk is full" in reply.json()["message"]


def test_no_reply_names_a_deleted_player(world):
    program, calls = program_of(world, "bob"), list(api_tour(world))
    delete_account(world.alice)
    for call in calls:
        reply, _written = attempt(call, program)
        assert reply.status_code < 500, call.name
        assert "alice" not in reply.body.lower(), call.name
        assert f"deleted {world.alice.pk}" not in reply.body, call.name
