from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client

from players import tasks
from players.models import PushDevice
from players.services import friends
from tests.conftest import PASSWORD
from tests.players.test_accounts import sign_in

CHANGE = {"oldpassword": PASSWORD, "password1": "a new rack", "password2": "a new rack"}


@pytest.fixture
def browsers(make_player, push_service):
    """Alice's phone and laptop, both with push on."""
    make_player("alice", is_staff=True)
    clients = Client(), Client()
    for client, name in zip(clients, ("phone", "laptop"), strict=True):
        sign_in(client, "alice")
        client.post("/settings/notices/add-device/", push_service.subscription(name))
    return clients


@pytest.fixture
def pushes(bob, push_service):
    def count():
        friends.send_request(bob, type(bob).objects.named("alice"))
        tasks.send_notices()
        return len(push_service.messages)

    return count


@pytest.mark.parametrize("page", ["/accounts/logout/", "/admin/logout/"])
def test_signing_out_stops_push_to_that_browser_alone(browsers, pushes, page):
    browsers[0].post(page)
    assert pushes() == 1
    assert PushDevice.objects.get().endpoint.endswith("laptop")


def test_a_new_password_stops_push_except_where_it_was_typed(browsers, pushes):
    phone, laptop = browsers
    laptop.post("/accounts/password/change/", CHANGE)
    sign_in(phone, "alice", CHANGE["password1"])
    assert pushes() == 1
    assert PushDevice.objects.get().endpoint.endswith("laptop")


def test_a_password_set_by_the_host_stops_all_push(browsers, pushes):
    alice = PushDevice.objects.first().player
    alice.set_password("another")
    alice.save()
    assert pushes() == 0


def test_push_stops_when_a_session_lapses(browsers, pushes, travel):
    _phone, laptop = browsers
    for _ in range(2):
        travel(timedelta(days=100))
        settings_page = laptop.get("/settings/notices/")
    assert len(settings_page.context["endpoints"]) == pushes() == 1
    call_command("clearsessions")
    tasks.tidy_accounts()
    assert PushDevice.objects.get().endpoint.endswith("laptop")
