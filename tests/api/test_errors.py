import subprocess
import sys
from unittest.mock import patch

import pytest
from django.test import Client
from ninja.openapi.schema import OpenAPISchema

from tests.api.clients import Program, error_of
from tests.games.tables import new_game
from tests.processes.site import ROOT
from wordsite.api.v1 import api

pytestmark = pytest.mark.one_database


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize("path", ["/", "/nowhere", "/me/", "/games/x", f"/games/{2**70}"])
def test_an_unknown_address_is_a_json_404(alice, settings, path, debug):
    settings.DEBUG = debug
    assert error_of(Program(alice).get(path)) == (404, "not_found")


def test_a_wrong_method_is_a_json_405(alice):
    reply = Program(alice).client.delete("/api/v1/me")
    assert error_of(reply) == (405, "method_not_allowed")
    assert reply["Allow"] == "GET"
    assert error_of(Program(alice).post("/openapi.json")) == (405, "method_not_allowed")


@pytest.mark.parametrize("header", ["", "Bearer", "Basic YTpi", "Bearer é", "Bearer wst_x"])
def test_a_bad_header_is_a_401(db, header):
    reply = Client().get("/api/v1/me", headers={"Authorization": header})
    assert error_of(reply)[0] == 401
    assert reply["WWW-Authenticate"] == "Bearer"


def test_a_malformed_body_is_a_400_that_names_the_cause(alice, bob):
    client, path = Program(alice).client, f"/api/v1/games/{new_game(alice, bob).pk}/swap"
    for body, cause in [
        (b"", "body: Field required"),
        (b"step=0", "not JSON"),
        (b"\xff", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'{"step": 0, "tiles": ["\\ud800"]}', "not JSON"),
        (b"[]", "body: Input should be"),
        (b'{"tiles": []}', "step: Field required"),
        (b'{"step": true, "tiles": []}', "step: Input should be a valid integer"),
        (b'{"step": 0, "tiles": [], "stpe": 0}', "stpe: Extra inputs"),
        (b'{"step": 0, "tiles": ["A", 1]}', "tiles.1: Input should be a valid string"),
    ]:
        reply = client.generic("POST", path, body, "application/json")
        assert error_of(reply) == (400, "malformed")
        assert cause in reply.json()["message"]
    assert error_of(client.post(path, {"step": 0})) == (400, "malformed")  # as a multipart form
    # This is what `curl -d` calls its body.
    sent = client.generic(
        "POST", path, b'{"step": 0, "tiles": []}', "application/x-www-form-urlencoded"
    )
    assert error_of(sent) == (422, "no_tiles")


def test_what_the_middleware_refuses_is_json_too(alice):
    program = Program(alice)
    assert error_of(program.post("/lobby", key="x" * 2**21)) == (413, "too_large")
    assert error_of(program.get("/players/a%00")) == (400, "malformed")
    assert error_of(program.get("/games", cursor="last")) == (400, "malformed")
    with patch("wordsite.http.middleware.is_restoring", return_value=True):
        reply = program.get("/me")
    assert error_of(reply) == (503, "unavailable")
    assert reply["Retry-After"] == "5"


def test_a_fault_is_a_json_500_that_tells_nothing(alice):
    program = Program(alice)
    program.client.raise_request_exception = False
    with patch("players.api.me.groups_of", side_effect=ValueError("A detail")):
        reply = program.get("/me")
    assert error_of(reply) == (500, "server_error")
    assert "detail" not in reply.text


def test_no_two_types_share_a_name_in_the_schema(monkeypatch):
    """ninja would keep only the last."""
    add = OpenAPISchema.add_schema_definitions

    def checked(schema, types):
        assert not [name for name, one in types.items() if schema.schemas.get(name, one) != one]
        add(schema, types)

    monkeypatch.setattr(OpenAPISchema, "add_schema_definitions", checked)
    assert "Game" in api.get_openapi_schema(path_prefix="/")["components"]["schemas"]


def test_a_worker_does_not_import_pydantic(tmp_path):
    code = (
        "import sys; from django.urls import reverse; from wordsite.celery import app;"
        "app.loader.import_default_modules(); reverse('home');"
        "print(sorted({'ninja', 'pydantic', 'games.tasks'} & set(sys.modules)))"
    )
    settings = {"DJANGO_SETTINGS_MODULE": "wordsite.settings", "WORDSITE_DATA": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=settings, capture_output=True, text=True
    )
    assert done.stdout.strip() == "['games.tasks']", done.stderr
