"""Whose token may call each endpoint of the API. A new endpoint needs its line here."""

import json
from dataclasses import dataclass
from urllib.parse import urlencode

from django.test import Client

from tests.api.clients import tiles_of, token_for
from tests.games.tables import across
from tests.wordsite.security.access import ALICE, BOB, PLAYERS, SIGNED_IN
from wordsite.api.schema import document

# By operation id. Any method but GET also needs the scope `play`.
ENDPOINTS = [
    (SIGNED_IN, """
        me profile rating_history wordfeud_leaderboard wordif_leaderboard wordif_results events
        games export play_computer invitation_list invite challenges seek accept_challenge in_lobby
        competitions dictionary_list check find_words find_plays bot_ladder"""),
    (SIGNED_IN - PLAYERS, "become_bot"),  # They have played nothing.
    # Alice is to move, and has invited Bob. Both are in the club that has the league.
    (PLAYERS, """
        game gcg resign here messages write mark_read
        competition seasons divisions table results enter check_in leave"""),
    (ALICE, "play swap pass_turn withdraw"),
    (BOB, "accept decline"),
]  # fmt: skip


def api_access_table():
    return {name: may for may, names in ENDPOINTS for name in names.split()}


@dataclass(frozen=True)
class Call:
    """A sound request in the world."""

    name: str
    method: str
    route: str
    arguments: dict
    fields: dict

    def send(self, client, **headers):
        path = self.route.format(**self.arguments)
        if self.method == "get":
            reply = client.get(f"{path}?{urlencode(self.fields)}", headers=headers)
        else:
            reply = client.post(path, json.dumps(self.fields), "application/json", headers=headers)
        reply.body = reply.getvalue().decode()
        return reply


def api_tour(world):
    usual = {
        "game_id": world.game.pk,
        "name": "carol",
        "invitation_id": world.invitation.pk,
        "challenge_id": world.open_challenge.pk,
        "competition_id": world.league.pk,
        "number": 1,
        "division_id": world.pairing.division_id,
    }
    terms = {"dictionary": "en-us"}
    fields = {
        "play": {"step": 0, "tiles": tiles_of(across(7, 7, "HEAD"))},
        "swap": {"step": 0, "tiles": ["H"]},
        "pass_turn": {"step": 0},
        "write": {"text": "Well played"},
        "mark_read": {"seen": world.game.chat.latest("pk").pk},
        "play_computer": terms | {"level": 1},
        "invite": terms | {"opponent": "carol"},
        "seek": terms,
        "check": {"word": "EMU"},
        "find_words": terms | {"letters": "CAT"},
        "find_plays": terms | {"letters": "CAT"},
    }
    for route, methods in document()["paths"].items():
        for method, operation in methods.items():
            name = operation["operationId"]
            arguments = usual | ({"game_id": world.ended.pk} if name == "gcg" else {})
            yield Call(name, method, route, arguments, fields.get(name, {}))


def program_of(world, viewer, scope="play"):
    """A client that holds only the viewer's token, which has been used before."""
    if (viewer, scope) not in world.clients:
        secret = token_for(getattr(world, viewer), scope)
        headers = {"Authorization": f"Bearer {secret}"}
        client = Client(enforce_csrf_checks=True, raise_request_exception=False, headers=headers)
        client.get("/api/v1/me")
        client.secret, world.clients[viewer, scope] = secret, client
    return world.clients[viewer, scope]
