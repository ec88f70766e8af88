"""Accounts as the first release could store them."""

from datetime import timedelta
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.utils import timezone

from players import tasks
from players.accounts.device_sessions import signed_in_devices
from players.models import Player, PushDevice
from tests.conftest import PASSWORD
from tests.players.test_accounts import mailed_link, sign_in

steps = import_module("players.migrations.0003_settle_accounts")
pytestmark = pytest.mark.django_db


def account(name, email, *rows, **fields):
    player = Player.objects.create_user(name, password=PASSWORD, **fields)
    Player.objects.filter(pk=player.pk).update(email=email)
    for number, (address, verified) in enumerate(rows):
        EmailAddress.objects.create(
            user=player, email=address, verified=verified, primary=not number
        )


@pytest.mark.django_db(transaction=True)
def test_accounts_on_one_address_all_get_in(settings, travel):
    [constraint] = (one for one in Player._meta.constraints if one.name == "one_player_per_address")
    with connection.schema_editor() as editor:
        editor.remove_constraint(Player, constraint)
    try:
        account("twin", "a@example.org", ("a@example.org", False), last_login=timezone.now())
        account("owner", "a@example.org", ("a@example.org", True))
        account("edited", "A@example.org", ("own@example.org", True))
        account("first", "b@example.org", ("b@example.org", False))
        account("second", "b@example.org")
        steps._settle_addresses(apps, None)
    finally:
        with connection.schema_editor() as editor:
            editor.add_constraint(Player, constraint)
    assert dict(Player.objects.people().values_list("username", "email")) == {
        "twin": "",
        "owner": "a@example.org",
        "edited": "own@example.org",
        "first": "b@example.org",
        "second": "",
    }

    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    travel(timedelta(days=60))
    tasks.tidy_accounts()
    for name in ("owner", "edited", "twin", "second", "first"):
        sign_in(client := Client(), name)
        if name not in {"owner", "edited"}:
            client.post("/accounts/confirm-email/", {"email": f"{name}@example.org"})
            client.post(mailed_link())
        assert get_user(client).username == name


def test_an_unfinished_sign_up_gets_a_month_and_a_used_account_for_ever(settings, travel):
    account("lost", "a@example.org", ("a@example.org", False))
    account("early", "b@example.org", ("b@example.org", False), last_login=timezone.now())
    steps._settle_addresses(apps, None)
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    for days, left in [(29, {"lost", "early"}), (2, {"early"})]:
        travel(timedelta(days=days))
        tasks.tidy_accounts()
        assert {player.name for player in Player.objects.people()} == left


def test_a_device_goes_on_only_if_its_session_does(alice, client_for):
    kept, _orphan = (PushDevice.objects.create(player=alice, endpoint=name) for name in "ab")
    session = client_for(alice).session
    session["push_device"] = kept.pk
    session.save()
    steps._tie_devices(apps, None)
    assert signed_in_devices(alice) == [kept]


def test_an_earlier_suspension_ends_its_sessions_too(alice, bob, client_for):
    clients = client_for(alice), client_for(bob)
    Player.objects.filter(pk=alice.pk).update(is_active=False)
    steps._date_suspensions(apps, None)
    Player.objects.update(is_active=True)
    assert [get_user(client).is_authenticated for client in clients] == [False, True]
