import pytest
from py_vapid import Vapid

from players.models import Notice, PushDevice
from players.notices import devices, push
from players.services import friends
from players.tasks import send_notices

ADD, REMOVE = "/settings/notices/add-device/", "/settings/notices/remove-device/"


def test_push_is_encrypted_for_the_device_and_signed_by_the_site(
    client_for, alice, bob, push_service
):
    client = client_for(bob)
    offered_key = client.get("/settings/notices/").context["push_key"]
    assert client.post(ADD, push_service.subscription()).status_code == 204
    friends.send_request(alice, bob)
    send_notices()
    [message], [headers] = push_service.messages, push_service.requests
    assert (message["title"], message["path"]) == ("alice wants to be your friend", "/friends/")
    assert headers["Authorization"].endswith(f"k={offered_key}")
    assert Vapid.verify(headers["Authorization"])


def test_device_that_is_gone_is_forgotten(alice, bob, push_service):
    push_service.subscribe(bob)
    push_service.status = 410
    friends.send_request(alice, bob)
    send_notices()
    assert not PushDevice.objects.exists()
    assert Notice.objects.get().due_at is None


def test_redirect_is_not_followed(alice, bob, push_service):
    push_service.subscribe(bob)
    push_service.status = 307
    friends.send_request(alice, bob)
    send_notices()
    assert len(push_service.requests) == 1


def test_silent_service_costs_one_timeout(monkeypatch, alice, bob, outsider, push_service, caplog):
    monkeypatch.setattr(push, "_TIMEOUT_SECONDS", 0.2)
    push_service.subscribe(bob)
    push_service.status = None
    friends.send_request(alice, bob)
    friends.send_request(outsider, bob)
    send_notices()
    assert caplog.text.count("Timeout") == 1
    assert Notice.objects.filter(tries=1, due_at__isnull=False).count() == 2


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc=", True),
        ("https://jmt17.google.com/fcm/send/abc", True),
        ("https://sites.google.com/abc", False),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=a%2bb", True),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://fcm.googleapis.com.example.org/abc", False),
        ("https://fcm.googleapis.com@example.org/abc", False),
        ("https://example.org/.push.apple.com/abc", False),
        ("https://example.org\\.push.apple.com/abc", False),
        ("https://notpush.apple.com/abc", False),
        ("https://localhost/abc", False),
        ("https://web.push.apple.com/abc\n", False),
        pytest.param("https://web.push.apple.com/" + "a" * 2000, False, id="too long"),
        ("", False),
    ],
)
def test_only_browser_makers_hosts_pass_validation(endpoint, allowed):
    assert bool(devices.push_service_of(endpoint)) == allowed


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"endpoint": "https://push.invalid/abc"}, "push service"),
        ({"p256dh": "B" + "A" * 86}, "push keys"),
        ({"p256dh": "é" * 87}, "push keys"),
        ({"auth": ""}, "push keys"),
    ],
)
def test_bad_subscription_is_refused_with_the_reason(client_for, bob, push_service, fields, reason):
    reply = client_for(bob, htmx=True).post(ADD, push_service.subscription() | fields)
    assert (reply.status_code, reason in reply.text) == (422, True)
    assert not PushDevice.objects.exists()


def test_only_its_player_can_remove_a_device(client_for, alice, bob, push_service):
    push_service.subscribe(bob)
    client_for(alice).post(REMOVE, push_service.subscription())
    assert PushDevice.objects.exists()
    client_for(bob).post(REMOVE, push_service.subscription())
    assert not PushDevice.objects.exists()


def test_signing_out_stops_push_to_that_browser_alone(client_for, bob, push_service):
    push_service.subscribe(bob, "phone")
    client = client_for(bob)
    client.post(ADD, push_service.subscription("library"))
    client.post("/accounts/logout/")
    assert PushDevice.objects.get().endpoint.endswith("/phone")


def test_eleventh_device_replaces_the_oldest(bob, push_service):
    for number in range(11):
        push_service.subscribe(bob, str(number))
    kept = {int(device.endpoint.rsplit("/")[-1]) for device in PushDevice.objects.all()}
    assert kept == set(range(1, 11))
