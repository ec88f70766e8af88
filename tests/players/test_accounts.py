import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core import mail
from django.test import Client

from players.models import Player, SignupLink
from tests.conftest import PASSWORD
from tests.processes.site import free_port

pytestmark = pytest.mark.django_db


def sign_up(client, name="Ada", email="ada@example.org"):
    form = {"username": name, "email": email, "password1": PASSWORD}
    return client.post("/accounts/signup/", form, follow=True)


def sign_in(client, login, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": login, "password": password}, **options)


def mailed_link():
    return re.search(r"http://testserver(\S+)", mail.outbox[-1].body)[1]


@pytest.mark.parametrize("login", ["Ada", "ADA", "ada", "Ada@Example.ORG", " ada@example.org "])
def test_signing_in_by_name_or_address_in_any_case(client, login):
    sign_up(Client(), email="ADA@example.org")
    sign_in(client, login)
    assert get_user(client).username == "Ada"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ALICE", "That name is taken."),
        ("Аlice", "letters A to Z"),
        ("two words", "letters A to Z"),
        ("a@example.org", "letters A to Z"),
        ("..", "starts with a letter"),
        ("a" * 31, "at most 30"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(client, alice, name, cause):
    assert cause in sign_up(client, name).text
    assert Player.objects.people().count() == 1


def test_outside_production_an_address_can_be_verified_later(client):
    sign_up(client)
    player = get_user(client)
    assert not player.emailaddress_set.get().verified
    assert "Wordsite" in mail.outbox[-1].body
    client.post(mailed_link())
    assert player.emailaddress_set.get().verified


def test_in_production_nobody_is_signed_in_before_verifying(client, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    sign_up(client)
    assert not get_user(client).is_authenticated
    client.post(mailed_link())
    assert get_user(client).username == "Ada"


def test_a_forgotten_password_is_reset_by_mail(client, alice):
    client.post("/accounts/password/reset/", {"email": "ALICE@example.org"})
    form_url = client.get(mailed_link()).url
    client.post(form_url, {"password1": "a new rack of tiles", "password2": "a new rack of tiles"})
    alice.refresh_from_db()
    assert alice.check_password("a new rack of tiles")


def test_a_mail_server_that_is_down_is_named_and_loses_no_account(client, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "could not send the e-mail" in sign_up(client).text
    assert get_user(client).username == "Ada"


def test_a_login_lasts_while_it_is_used_and_lapses_when_it_is_not(client, alice, travel):
    sign_in(client, "alice")
    for _ in range(4):
        travel(timedelta(days=150))
        assert client.get("/settings/").status_code == 200
    travel(timedelta(days=181))
    assert client.get("/settings/").status_code == 302


def test_guessing_passwords_is_limited_for_each_visitor_behind_a_proxy(client, alice, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    for number in range(10):
        sign_in(
            client, f"nobody{number}", headers={"X-Forwarded-For": f"192.0.2.{number}, 192.0.2.99"}
        )
    assert "Too many" in sign_in(client, "alice", headers={"X-Forwarded-For": "192.0.2.99"}).text
    assert sign_in(client, "alice", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 302


def test_too_many_sign_ups_get_the_sites_own_page(client):
    replies = [client.post("/accounts/signup/") for _ in range(21)]
    assert [reply.status_code for reply in replies[-2:]] == [200, 429]
    assert "too many tries" in replies[-1].text


def test_the_admin_signs_in_through_the_same_limited_form(client, make_player):
    make_player("root", is_staff=True)
    reply = client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert reply.url.startswith("/accounts/login/")
    assert not get_user(client).is_authenticated


def test_a_closed_site_admits_as_many_as_a_link_allows(client, settings):
    settings.OPEN_SIGNUP = False
    assert "By invitation only" in sign_up(client).text
    path = f"/accounts/invited/{SignupLink.objects.create(note='the club').token}/"
    latecomer = Client()
    client.get(path), latecomer.get(path)
    sign_up(client)
    assert "By invitation only" in sign_up(latecomer, "Bea", "bea@example.org").text
    assert "used up" in latecomer.get(path).text
    assert [player.name for player in Player.objects.people()] == ["Ada"]
