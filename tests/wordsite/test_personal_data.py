import json

import pytest
from django.apps import apps
from django.core import serializers
from django.test import Client

from games.queries import batches
from games.queries.history import damage
from games.rules.turns import Resign, Swap
from games.services.chat import send_message
from players.queries.groups import groups_of
from players.services import groups
from tests.conftest import PASSWORD
from tests.games.tables import move, new_game, play_out, stored
from tests.puzzles.notation import ANSWER
from tests.puzzles.playing import at, befriend, day, play, publish
from wordsite.personal_data import export
from wordsite.personal_data.deletion import KEPT, _relations
from wordsite.personal_data.export import SECTIONS

# Rows that are given another way, follow from what is given, or are another player's or staff's.
NOT_A_SECTION = {
    ("admin.LogEntry", "user"),
    ("games.Report", "judged_by"),
    ("games.Report", "reported"),
    ("games.Seat", "player"),
    ("players.Block", "blocked"),
    ("players.FriendGroup", "owner"),
    ("players.FriendLink", "player"),
    ("players.Friendship", "friend"),
    ("players.Newcomer", "player"),  # gone by the first sign-in
    ("players.Player_groups", "player"),
    ("players.Player_user_permissions", "player"),
    ("players.Presence", "player"),
    ("puzzles.AnswerSighting", "player"),
    ("puzzles.Record", "player"),
    ("words.Proposal", "decided_by"),
}


@pytest.fixture
def history(alice, bob, travel):
    """alice's running game, in which she has swapped, and her finished one."""
    travel(at(0))
    publish(day(0))
    play(alice, "FANCY +N")
    befriend(alice, bob)
    groups.join_group(bob, groups.create_group(alice, "Family"))
    running = new_game(alice, bob, seed=2)
    running = move(running, Swap(tuple(running.pair[0].rack[:2])))
    send_message(running.pair[0], "My number is 555 0100")
    return running, move(play_out(new_game(bob, alice), turns=4), Resign())


def test_someone_has_decided_whether_each_kind_of_row_is_exported():
    references = {(one.field.model._meta.label, one.field.name) for one in _relations()}
    assert references == {source[:2] for source in SECTIONS.values()} | NOT_A_SECTION
    assert references >= KEPT


def test_the_download_has_my_data_and_no_running_secret(history, alice, client_for):
    text = client_for(alice).get("/settings/data/download/").getvalue().decode()
    data = json.loads(text)
    assert data["account"]["email"] == "alice@example.org"
    assert [row["friend"] for row in data["friends"]] == ["bob"]
    assert data["chat_messages"][0]["text"] == "My number is 555 0100"
    assert data["wordif"][0]["words"] == "FANCY"
    running, finished = data["wordfeud"]
    assert [running["seed"], *(seat["rack"] for seat in running["seats"])] == [None] * 3
    assert running["moves"][0]["tiles"] == [None, None]
    assert finished["seed"] == bytes(history[1].seed).hex()
    for secret in (ANSWER, "bob@example.org", alice.password):
        assert secret not in text


def test_the_download_is_the_same_in_batches_of_any_size(history, alice, monkeypatch):
    for number in range(3):
        alice.tokens.create(name="A program", scope="read", digest=str(number))
    whole = "".join(export.export(alice))
    monkeypatch.setattr(export, "_ROWS_AT_ONCE", 2)
    monkeypatch.setattr(batches, "_AT_ONCE", 1)
    assert "".join(export.export(alice)) == whole


def test_deleting_needs_the_password_and_the_name(alice, client_for):
    client = client_for(alice)
    assert "reauthenticate" in client.post("/settings/data/delete/", {"name": "alice"}).url
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "nothing was deleted" in client.post("/settings/data/delete/", {"name": "bob"}).text
    alice.refresh_from_db()
    assert alice.is_active


def test_deleting_leaves_the_opponent_their_games_without_the_name(history, alice, bob, client_for):
    client, other_phone = client_for(alice), client_for(alice)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/settings/data/delete/", {"name": "Alice"})

    assert other_phone.get("/settings/").status_code == 302
    everything = "".join(
        serializers.serialize("json", model._base_manager.all())
        for model in apps.get_models()
        if model._meta.app_label != "words" and model.__name__ != "PoolAnswer"
    )
    for personal in ("alice", "555 0100", "FANCY"):
        assert personal not in everything
    assert groups_of(bob).get().owner == bob
    assert stored(history[0]).pair[1].result == "won"
    for game in history:
        assert damage(stored(game)) == ""
        assert "Former player" in client_for(bob).get(game.get_absolute_url()).text
    form = {"username": "alice", "email": "alice@example.org", "password1": PASSWORD}
    assert Client().post("/accounts/signup/", form).url == "/"
