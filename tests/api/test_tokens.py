import re
from datetime import timedelta

import pytest
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.core import mail
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from core.limits import LocalLimit
from core.refusals import Refused
from players.models import Player, Token
from players.services import suspension, tokens
from tests.api.clients import Program, error_of, token_for
from tests.conftest import PASSWORD

NEW = "/settings/tokens/new/"
NEW_PASSWORD = "another long password"


@pytest.fixture
def browser(alice, client_for):
    client = client_for(alice)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def form_in(browser):
    hidden = re.findall(r'name="(csrfmiddlewaretoken|key)" value="(\w+)"', browser.get(NEW).text)
    return dict(hidden) | {"name": "My bot", "scope": "play"}


def secret_in(page):
    return re.search(r"wst_[\w-]{43}", page.text)[0]


def works(secret):
    return Program(secret=secret).get("/me").status_code == 200


def everything_stored():
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if not table.startswith("words_"):
                cursor.execute(f'SELECT * FROM "{table}"')
                yield repr(cursor.fetchall())


def test_a_token_is_shown_once_and_kept_nowhere(browser):
    page = browser.post(NEW, form_in(browser))
    secret = secret_in(page)
    assert "no-store" in page["Cache-Control"]
    assert "Never used" in browser.get("/settings/tokens/").text
    assert Program(secret=secret).read("/me")["scopes"] == ["read", "play"]
    listed = browser.get("/settings/tokens/").text
    assert "Last used on" in listed
    [told] = mail.outbox
    assert "My bot" in told.body
    session = repr(dict(browser.session))
    for text in (listed, told.body, session, repr(page.cookies), *everything_stored()):
        assert secret not in text
    with connection.cursor() as cursor:  # The cache's values are encoded.
        cursor.execute("SELECT count(*) FROM wordsite_cache WHERE cache_key LIKE '%answered:%'")
        assert cursor.fetchone() == (0,)


def test_making_one_needs_the_password(alice, client_for):
    reply = client_for(alice).post(NEW, {"name": "Mine now", "scope": "play"})
    assert "reauthenticate" in reply.url
    assert not Token.objects.exists()


def test_a_double_tap_makes_one_token_and_a_later_reload_leaves_it_alone(browser, travel):
    form = form_in(browser)
    first, second = (secret_in(browser.post(NEW, form)) for _ in range(2))
    travel(timedelta(seconds=11))
    reloaded = browser.post(NEW, form)
    assert "shown only once" in reloaded.text
    assert "wst_" not in reloaded.text
    assert (works(first), works(second), Token.objects.count()) == (False, True, 1)


def test_an_account_has_at_most_twenty(alice):
    for _ in range(20):
        token_for(alice)
    with pytest.raises(Refused, match="You have 20 tokens"):
        token_for(alice)


def test_use_is_noted_without_a_write_for_each_request(alice, travel):
    program = Program(alice)
    program.read("/me")
    first = Token.objects.get().used_at
    with CaptureQueriesContext(connection) as queries:
        program.read("/me")
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"] * len(queries)
    assert not program.client.cookies
    travel(timedelta(minutes=6))
    program.read("/me")
    assert Token.objects.get().used_at - first > timedelta(minutes=5)


def test_revoking_ends_that_token_alone(alice, browser):
    first, second = token_for(alice), token_for(alice)
    browser.post(f"/settings/tokens/{alice.tokens.earliest('pk').pk}/revoke/")
    assert error_of(Program(secret=first).get("/me")) == (401, "invalid_token")
    assert works(second)


def test_changing_the_password_ends_them(alice, browser):
    secret = token_for(alice)
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert browser.post("/accounts/password/change/", form).status_code == 302
    assert not works(secret)
    with pytest.raises(Refused, match="out of date"):  # from a request that was under way
        token_for(alice)


def test_resetting_the_password_ends_them(alice):
    secret, stranger = token_for(alice), Client()
    stranger.post("/accounts/password/reset/", {"email": alice.email})
    link = re.search(r"/accounts/password/reset/key/\S+", mail.outbox[0].body)[0]
    assert works(secret)
    stranger.post(stranger.get(link).url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert not works(secret)


def test_a_superuser_who_takes_the_password_away_ends_them(alice):
    secret = token_for(alice)
    form = AdminPasswordChangeForm(alice, {"usable_password": "false"})
    assert form.is_valid()
    form.save()
    assert not works(secret)


def test_a_stronger_hash_of_the_same_password_keeps_them(alice, settings):
    secret = token_for(alice)
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]
    signing_in = Player.objects.get(pk=alice.pk)
    assert signing_in.check_password(PASSWORD)
    assert signing_in.password != alice.password
    assert works(secret)


def test_lifting_a_suspension_brings_none_back(alice, bob):
    secret = token_for(alice)
    suspension.suspend(alice, bob)
    suspension.lift(alice)
    assert not works(secret)


def test_a_token_opens_no_page_and_plays_no_wordif(alice):
    client = Program(alice).client
    for page in ("/settings/", "/settings/tokens/new/", "/wordfeud/"):
        assert client.get(page).url.startswith("/accounts/login/")
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert {method for path in paths if "wordif" in path for method in paths[path]} == {"get"}


def test_all_of_an_accounts_tokens_share_one_limit(alice, bob, monkeypatch):
    monkeypatch.setattr(tokens, "_REQUESTS", LocalLimit(2))
    replies = [Program(player).get("/me") for player in (alice, alice, bob, alice)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert 0 < int(replies[-1]["Retry-After"]) <= 60
