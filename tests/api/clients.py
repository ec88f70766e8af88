"""A program that calls the API."""

import json

from django.test import Client

from players.models import Token
from players.services import tokens


def token_for(player, scope="play"):
    return tokens.make(player, "Tests", Token.Scope(scope))[0]


class Program:
    def __init__(self, player=None, scope="play", secret=None):
        self.secret = secret or token_for(player, scope)
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"}
        )

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, **body):
        return self.client.post(f"/api/v1{path}", json.dumps(body), "application/json")

    def read(self, path, **query):
        reply = self.get(path, **query)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def do(self, path, **body):
        reply = self.post(path, **body)
        assert reply.status_code in (200, 204), reply.text
        return reply.json() if reply.content else None


def error_of(reply):
    assert reply["Content-Type"] == "application/json"
    assert reply.json()["message"]
    return reply.status_code, reply.json()["code"]


def tiles_of(play):
    return [
        {"row": row, "column": column, "tile": str(tile)} for (row, column), tile in play.placements
    ]
