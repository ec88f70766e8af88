import json
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from games.rules.turns import Pass, Resign
from games.services import chat, invitations
from players.services import suspension, tokens
from tests.api.clients import Program, token_for
from tests.games.lobby.challenges import challenge
from tests.games.tables import move, new_game
from tests.streaming import streaming_server
from wordsite.api import events as api_events
from wordsite.personal_data.deletion import delete_account

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def site():
    with streaming_server() as url, httpx.Client(base_url=f"{url}/api/v1", timeout=10) as client:
        yield client


def events_in(lines):
    return (json.loads(line[5:]) for line in lines if line.startswith("data:"))


@contextmanager
def following(site, secret):
    with site.stream("GET", "/events", headers={"Authorization": f"Bearer {secret}"}) as reply:
        assert reply.headers["Content-Type"] == "text/event-stream"
        assert "Content-Encoding" not in reply.headers
        yield events_in(reply.iter_lines())


def test_a_stream_opens_with_what_waits_and_then_tells_each_thing_once(site, alice, bob, terms):
    game, waiting = new_game(alice, bob), invitations.invite(bob, alice, terms)
    with following(site, token_for(alice, "read")) as events:
        assert next(events)["invitation"]["id"] == waiting.pk
        assert next(events) == {"type": "game", "game": game.pk}
        assert next(events) == {"type": "turn", "game": game.pk, "step": 0}
        assert next(events) == {"type": "ready"}
        invitations.withdraw(waiting)
        assert next(events) == {"type": "invitation_closed", "id": waiting.pk}
        move(move(game, Pass()), Pass())
        assert next(events) == {"type": "turn", "game": game.pk, "step": 2}
        chat.send_message(game.pair[1], "Hello")
        assert next(events) == {"type": "chat", "game": game.pk, "unread": 1}
        move(game, Resign())
        assert next(events) == {"type": "game_over", "game": game.pk, "result": "lost"}
        invitations.invite(bob, alice, terms)
        assert next(events)["invitation"]["sender"]["name"] == "bob"


def test_a_live_game_asks_for_presence_again_and_again(site, alice, bob, monkeypatch):
    monkeypatch.setattr(api_events, "_PRESENCE_SECONDS", 0.05)
    game = new_game(alice, bob, clock="5+10")
    asking = {"type": "presence", "game": game.pk, "post": f"/api/v1/games/{game.pk}/here"}
    programs = [Program(alice), Program(bob)]
    with following(site, programs[0].secret) as events:
        opening = [next(events) for _ in range(4)]
        assert opening == [{"type": "game", "game": game.pk}, {"type": "ready"}, asking, asking]
        for program in programs:
            assert program.client.post(asking["post"]).status_code == 204
        assert next(one for one in events if one != asking)["type"] == "turn"


def test_a_plain_wsgi_server_gives_the_opening_events(alice):
    challenge(alice, "5+10")
    lines = Program(alice).get("/events").getvalue().decode().splitlines()
    assert list(events_in(lines)) == [
        {"type": "ready"},
        {"type": "presence", "game": None, "post": "/api/v1/lobby/here"},
    ]


def change_password(player, other):
    player.set_password("another long password")
    player.save()


@pytest.mark.parametrize(
    "end",
    [
        lambda player, other: tokens.revoke(player, player.tokens.get().pk),
        change_password,
        suspension.suspend,
        lambda player, other: delete_account(player),
    ],
    ids=["revoked", "password", "suspended", "deleted"],
)
def test_a_stream_ends_with_its_token(site, alice, bob, end):
    secret = token_for(alice)
    with following(site, secret) as events:
        assert next(events) == {"type": "ready"}
        end(alice, bob)
        assert list(events) == [{"type": "closed", "code": "invalid_token"}]
    assert site.get("/me", headers={"Authorization": f"Bearer {secret}"}).status_code == 401


def test_streams_hold_no_thread_and_one_account_has_ten(site, alice, bob):
    secrets, before = [token_for(alice), token_for(bob)], threading.active_count()
    with ExitStack() as streams:
        opened = [streams.enter_context(following(site, secret)) for secret in secrets * 10]
        assert [next(events) for events in opened] == [{"type": "ready"}] * 20
        assert threading.active_count() - before < 10
        # Twenty streams are more than the server has threads, and it still answers.
        refused = site.get("/events", headers={"Authorization": f"Bearer {secrets[0]}"})
    assert (refused.status_code, refused.json()["code"]) == (429, "too_many_streams")
    assert refused.headers["Retry-After"]
