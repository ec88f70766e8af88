"""Sign-up, reset and address change as in production, through a real SMTP server."""

import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from allauth.core.context import request_context
from allauth.core.exceptions import ReauthenticationRequired
from allauth.mfa.models import Authenticator
from allauth.socialaccount.internal.flows.connect import do_connect
from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.contrib.auth import get_user
from django.test import Client

from players import tasks
from players.models import Player
from players.services import suspension
from tests.conftest import PASSWORD
from tests.games.tables import new_game
from tests.players.notices.conftest import mailbox  # noqa: F401
from tests.players.test_accounts import sign_in, sign_up
from tests.racing import race

pytestmark = pytest.mark.django_db
BUSY = "421 Try again later"
NEW_PASSWORD = {"password1": "a new rack of tiles", "password2": "a new rack of tiles"}


@pytest.fixture(autouse=True)
def server(settings, mailbox):  # noqa: F811
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    settings.SECURE_SSL_REDIRECT = settings.SESSION_COOKIE_SECURE = True
    settings.CSRF_COOKIE_SECURE = True
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    settings.SITE_CONTACT = "host@example.org"
    return mailbox


def browser(player=None):
    client = Client(headers={"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"})
    if player:
        client.force_login(player)
    return client


@pytest.fixture
def client():
    return browser()


def mails_to(server, address):
    return [mail.get_content() for mail in server.messages if mail["To"] == address]


def link_to(server, address):
    return re.search(r"https://testserver\S*?(/\S+)", mails_to(server, address)[-1])[1]


def confirmed(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def manage(client, action, email):
    return client.post("/accounts/email/", {f"action_{action}": "", "email": email}, follow=True)


def correct(client, email):
    return client.post("/accounts/confirm-email/", {"email": email}, follow=True)


def ask_for_reset(client, email):
    return client.post("/accounts/password/reset/", {"email": email}, follow=True)


def test_a_newcomer_confirms_and_later_resets_their_password(client, server):
    assert "We have sent you a link" in sign_up(client).text
    assert not get_user(client).is_authenticated
    client.post(link_to(server, "ada@example.org"))
    assert get_user(client).username == "Ada"

    other = browser()
    ask_for_reset(other, "ADA@example.org")
    other.post(other.get(link_to(server, "ada@example.org")).url, NEW_PASSWORD)
    assert get_user(other).check_password(NEW_PASSWORD["password1"])
    assert "The account of Ada has changed" in mails_to(server, "ada@example.org")[-1]


@pytest.mark.parametrize("later", [False, True])
def test_a_mistyped_address_is_corrected_and_its_link_dies(client, server, later):
    sign_up(client, email="ada@exmaple.org")
    if later:
        client = browser()
        sign_in(client, "ada")
    assert 'value="ada@example.org"' in correct(client, "Ada@example.org").text
    assert browser().post(link_to(server, "ada@exmaple.org")).status_code == 404
    client.post(link_to(server, "ada@example.org"))
    assert get_user(client).email == EmailAddress.objects.get().email == "ada@example.org"


def test_only_the_password_of_an_unconfirmed_account_allows_a_correction(client, alice, server):
    sign_up(browser())
    EmailAddress.objects.create(user=alice, email="second@example.org")
    for login, password in [("ada", "wrong"), ("second@example.org", PASSWORD)]:
        sign_in(client, login, password)
        assert "Sign in again" in correct(client, "thief@example.org").text
    assert not mails_to(server, "thief@example.org")


def test_a_correction_to_a_taken_address_is_told_only_to_its_mailbox(client, alice, server):
    sign_up(client)
    assert "We have sent you a link" in correct(client, alice.email).text
    assert "already has an account" in mails_to(server, alice.email)[0]
    assert Player.objects.named("ada").email == "ada@example.org"


def test_a_sign_up_with_a_taken_address_can_start_again(client, alice):
    sign_up(client, email=alice.email)
    assert "sign up again" in correct(client, "ada@example.org").text


def test_only_a_sign_up_that_was_never_confirmed_or_used_expires(server, settings, travel, bob):
    for name in ("lost", "confirmed", "played"):
        sign_up(browser(), name, f"{name}@example.org")
    browser().post(link_to(server, "confirmed@example.org"))
    new_game(bob, Player.objects.named("played"))
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    sign_up(browser(), "early", "early@example.org")
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    gone = []
    for days in (6, 2):
        before = set(Player.objects.values_list("username", flat=True))
        travel(timedelta(days=days))
        tasks.tidy_accounts()
        gone.append(before - set(Player.objects.values_list("username", flat=True)))
    assert gone == [set(), {"lost"}]
    assert "We have sent" in sign_up(browser(), "lost", "lost@example.org").text


@pytest.mark.parametrize("second_factor", [False, True])
def test_changing_the_address_asks_for_the_password_and_tells_the_old_one(
    alice, server, travel, second_factor
):
    if second_factor:
        Authenticator.objects.create(user=alice, type="totp", data={})
    client = browser(alice)
    assert "Confirm that it is you" in manage(client, "add", "new@example.org").text
    assert not server.messages
    manage(confirmed(client), "add", "new@example.org")
    client.post(link_to(server, "new@example.org"))
    assert "new@example.org was added" in mails_to(server, "alice@example.org")[-1]

    travel(timedelta(minutes=6))
    assert "Confirm that it is you" in manage(client, "primary", "new@example.org").text
    manage(confirmed(client), "primary", "new@example.org")
    assert get_user(client).email == "new@example.org"
    assert "to new@example.org" in mails_to(server, "alice@example.org")[-1]


@pytest.mark.parametrize("page", ["password/set", "2fa/webauthn/add", "2fa/totp/activate"])
def test_every_new_way_in_needs_a_fresh_sign_in(alice, page):
    alice.set_unusable_password()
    alice.save()
    reply = browser(alice).post(f"/accounts/{page}/", NEW_PASSWORD)
    assert reply.url.startswith("/accounts/reauthenticate/")


def test_linking_google_needs_a_fresh_sign_in(alice, rf):
    request = rf.get("/")
    request.user, request.session = alice, browser(alice).session
    google = SocialLogin(Player(), SocialAccount(provider="google", uid="1"))
    with request_context(request), pytest.raises(ReauthenticationRequired):
        do_connect(request, google)


def test_asking_for_a_link_too_soon_says_so(alice, server):
    client = confirmed(browser(alice))
    manage(client, "add", "new@example.org")
    assert "a moment ago" in manage(client, "send", "new@example.org").text
    assert len(server.messages) == 1


def test_a_mailed_code_does_not_stand_in_for_a_second_factor(alice, server):
    Authenticator.objects.create(user=alice, type="totp", data={})
    browser(alice).post("/accounts/reauthenticate/code/", {"recipient": alice.email})
    assert not server.messages


def test_the_main_address_cannot_be_removed(alice):
    manage(confirmed(browser(alice)), "remove", alice.email)
    assert alice.emailaddress_set.exists()


def test_an_unconfirmed_further_address_claims_nothing(client, alice, server):
    manage(confirmed(browser(alice)), "add", "ada@example.org")
    ask_for_reset(client, "ada@example.org")
    assert "no account has this address" in mails_to(server, "ada@example.org")[-1]
    sign_up(client)
    assert EmailAddress.objects.get(email="ada@example.org").user.username == "Ada"


def test_confirming_an_address_wins_it_from_whoever_only_typed_it(alice, server, travel):
    sign_up(browser())
    travel(timedelta(minutes=4))
    client = confirmed(browser(alice))
    manage(client, "add", "ada@example.org")
    client.post(link_to(server, "ada@example.org"))
    manage(client, "primary", "ada@example.org")
    assert Player.objects.get(email="ada@example.org") == alice


def test_another_players_address_cannot_be_made_the_main_one(alice, bob):
    alice.emailaddress_set.update(verified=False)
    client = confirmed(browser(alice))
    manage(client, "add", bob.email)
    assert "already has an account" in manage(client, "primary", bob.email).text


def _sign_in_unconfirmed(alice):
    alice.emailaddress_set.update(verified=False)
    return sign_in(browser(), "alice", follow=True)


def _send_again(alice):
    alice.emailaddress_set.update(verified=False)
    return manage(browser(alice), "send", alice.email)


def _correct(alice):
    alice.emailaddress_set.update(verified=False)
    sign_in(client := browser(), "alice", follow=True)
    return correct(client, "new@example.org")


SENDING = {
    "sign-up": lambda alice: sign_up(browser()),
    "sign-up, taken": lambda alice: sign_up(browser(), email=alice.email),
    "sign-in": _sign_in_unconfirmed,
    "correction": _correct,
    "reset": lambda alice: ask_for_reset(browser(), alice.email),
    "reset, unknown": lambda alice: ask_for_reset(browser(), "nobody@example.org"),
    "add": lambda alice: manage(confirmed(browser(alice)), "add", "new@example.org"),
    "send again": _send_again,
    "code": lambda alice: browser(alice).post(
        "/accounts/reauthenticate/code/", {"recipient": alice.email}, follow=True
    ),
}


@pytest.mark.parametrize("page", SENDING)
def test_a_refusing_server_gives_only_the_failure(alice, server, page, caplog):
    server.refusal = BUSY
    text = SENDING[page](alice).text
    assert text.count("We could not send the e-mail") == 1
    assert not re.search("have sent|ve sent|has been sent|Check your e-mail", text)
    assert "421" in caplog.text
    assert "@example.org" not in caplog.text


def test_a_refused_link_can_be_sent_again_at_once(client, server):
    server.refusal = BUSY
    sign_up(client)
    server.refusal = None
    assert "We have sent you a link" in correct(client, "ada@example.org").text
    client.post(link_to(server, "ada@example.org"))
    assert get_user(client).username == "Ada"


def test_a_change_stands_when_the_mail_about_it_is_refused(alice, server):
    server.refusal = BUSY
    form = NEW_PASSWORD | {"oldpassword": PASSWORD}
    reply = browser(alice).post("/accounts/password/change/", form, follow=True)
    assert "The change is saved, but" in reply.text


def test_a_suspension_is_told_to_its_player_alone(client, alice, bob, server):
    suspension.suspend(alice, bob)
    assert "suspended" not in sign_in(client, "alice", "wrong", follow=True).text
    assert "suspended" not in ask_for_reset(client, alice.email).text
    [mail] = mails_to(server, alice.email)
    for text in (mail, sign_in(client, "alice", follow=True).text):
        assert all(part in text for part in ("suspended", "your data", "host@example.org"))
    assert "/reset/key/" not in mail


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("verification", "says"), [("mandatory", "sent"), ("optional", "already")])
def test_sign_ups_at_once_with_one_address_make_one_account(settings, verification, says):
    settings.ACCOUNT_EMAIL_VERIFICATION = verification
    replies = race(*(lambda n=n: sign_up(browser(), f"Ada{n}") for n in range(4)))
    assert Player.objects.people().count() == EmailAddress.objects.count() == 1
    assert sum(says in reply.text for reply in replies) >= 3
    assert not any("name is taken" in reply.text for reply in replies)


def test_wrong_passwords_count_against_the_account_however_it_is_named(client, alice, settings):
    settings.ALLOWED_HOSTS = ["*"]
    for port, login in enumerate(["alice", "ALICE", alice.email, "Alice", alice.email.upper()]):
        sign_in(client, login, "wrong", headers={"Host": f"testserver:{8000 + port}"})
    assert "Too many" in sign_in(client, "alice").text
