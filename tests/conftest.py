import os
from datetime import timedelta
from uuid import uuid4

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test import Client
from django.utils import timezone, translation
from hypothesis import settings as hypothesis_settings

from games.models.invitation import Terms
from players.models import Heartbeat, Player
from words.models import Dictionary
from wordsite.celery import app

PASSWORD = "seven tiles at once"

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=30, database=None
)
hypothesis_settings.load_profile("seeded")
app.loader.import_default_modules()


def go_without(reason):
    """Skip for want of a program, unless in CI, which installs them all."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("SQLite has no row locks; set DATABASE_URL to a PostgreSQL database")


@pytest.fixture(autouse=True)
def _fresh_state(settings):
    """No test inherits another's rate limits or language. A shared Redis is never flushed."""
    default = settings.CACHES["default"]
    settings.CACHES = {"default": default | {"KEY_PREFIX": f"test-{uuid4().hex}"}}
    yield
    translation.deactivate()


@pytest.fixture
def make_player(db):
    def make(name, **fields):
        fields = {"email": f"{name.lower()}@example.org", "time_zone": "UTC"} | fields
        player = Player.objects.create_user(name, password=PASSWORD, **fields)
        EmailAddress.objects.create(user=player, email=player.email, verified=True, primary=True)
        return player

    return make


@pytest.fixture
def alice(make_player):
    return make_player("alice")


@pytest.fixture
def bob(make_player):
    return make_player("bob")


@pytest.fixture
def outsider(make_player):
    return make_player("outsider")


@pytest.fixture
def terms(db):
    """The default terms of an invitation."""
    return Terms(Dictionary.objects.get(pk="en-us"))


@pytest.fixture
def client_for(db):
    """Makes a test client that is signed in as a player; with `htmx`, it sends htmx's header."""

    def make(player, htmx=False):
        client = Client(headers={"HX-Request": "true"} if htmx else None)
        client.force_login(player)
        return client

    return make


@pytest.fixture
def travel(db, time_machine):
    """Moves the clock to a moment, or on by a timedelta, with the site up all the while."""

    def move(to):
        time_machine.move_to(timezone.now() + to if isinstance(to, timedelta) else to, tick=True)
        Heartbeat.objects.update_or_create(part="web", defaults={"at": timezone.now()})

    return move
