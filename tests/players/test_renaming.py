from datetime import timedelta
from functools import partial

import pytest
from django.test import Client

from players import tasks
from players.models import FormerName, Player
from players.services import renaming
from tests.players.test_accounts import sign_up
from tests.players.test_staff import NEW_PASSWORD, edit
from tests.racing import race


def rename(client, name):
    return client.post("/settings/name/", {"username": name}, follow=True).text


def test_a_name_changes_once_in_thirty_days_and_can_be_taken_back(alice, client_for, travel):
    client = client_for(alice)
    assert "/settings/name/" in client.get("/settings/account/").text
    assert "Your name is now Alicia" in rename(client, "Alicia")
    travel(timedelta(days=29))
    assert "change your name again on" in rename(client, "alice")
    assert Player.objects.named("alicia") == alice
    travel(timedelta(days=2))
    assert "Your name is now alice" in rename(client, "alice")


@pytest.mark.parametrize(
    ("name", "cause"), [("BOB", "is taken"), ("two words", "letters A to Z"), ("a" * 31, "at most")]
)
def test_a_refused_name_costs_no_change(alice, bob, client_for, name, cause):
    client = client_for(alice)
    assert cause in rename(client, name)
    assert "Your name is now Alice" in rename(client, "Alice")


def test_the_old_name_is_held_for_ninety_days(alice, bob, make_player, client_for, travel):
    admin = client_for(make_player("root", is_staff=True, is_superuser=True))
    rename(client_for(alice), "Alicia")
    travel(timedelta(days=89))
    tasks.tidy_accounts()
    for text in (
        rename(client_for(bob), "ALICE"),
        sign_up(Client(), "Alice").text,
        edit(admin, bob, username="alice").text,
        admin.post("/admin/players/player/add/", NEW_PASSWORD | {"username": "alice"}).text,
    ):
        assert "That name is taken" in text
    travel(timedelta(days=2))
    tasks.tidy_accounts()
    assert not FormerName.objects.exists()
    assert "Your name is now alice" in rename(client_for(bob), "alice")


@pytest.mark.django_db(transaction=True)
def test_changes_at_once_count_as_one(alice):
    race(*(partial(renaming.change_own_name, alice, f"name{n}") for n in range(4)))
    assert FormerName.objects.get().name == "alice"
