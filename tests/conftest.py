import gc
import os
import shutil
from datetime import timedelta
from uuid import uuid4

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test import Client, TransactionTestCase
from django.utils import timezone, translation
from hypothesis import settings as hypothesis_settings

from games.models import Terms
from players.models import Heartbeat, Player
from tests.processes.site import Site
from tests.resetting import copy_of_database
from words.models import Dictionary
from wordsite.celery import app

PASSWORD = "seven tiles at once"
_FIRST_START = """
from django.core.management import call_command
from wordsite.http import static_files
call_command("migrate", verbosity=0)
static_files.collect()
"""

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=30, database=None
)
hypothesis_settings.load_profile("seeded")
app.loader.import_default_modules()


def go_without(reason):
    """Skip for want of a program, unless in CI, which installs them all."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that uses the database runs on both, unless it is slow. Those say so themselves."""
    for item in items:
        marks = {mark.name for mark in item.iter_markers()}
        uses_it = "django_db" in marks or {"db", "transactional_db"} & set(item.fixturenames)
        slow = marks & {"processes", "one_database"} or "live_server" in item.fixturenames
        if "postgres" in marks or (uses_it and not slow):
            item.add_marker(pytest.mark.database)


def pytest_collection_finish():
    """Or a tenth of the run goes on looking for garbage, mostly among what is loaded for good."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("SQLite has no row locks; set DATABASE_URL to a PostgreSQL database")


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        put_back = copy_of_database()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda case: put_back())
        yield


@pytest.fixture(scope="session")
def head_start(tmp_path_factory):
    """Spares a scratch site most of its first start, with the data folder of one that had it."""
    first = Site(tmp_path_factory.mktemp("first"))
    first.python(_FIRST_START)

    def give(site):
        shutil.copytree(first.env["WORDSITE_DATA"], site.env["WORDSITE_DATA"])
        return site

    return give


@pytest.fixture(autouse=True)
def _fresh_state(settings, monkeypatch):
    """No test inherits another's rate limits, remembered parts of pages, or language."""
    default, own = settings.CACHES["default"], f"test-{uuid4().hex}"
    settings.CACHES = {"default": default | {"KEY_PREFIX": own}}
    in_key = "wordsite.templatetags.remember.get_language"
    monkeypatch.setattr(in_key, lambda: (own, translation.get_language()))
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
