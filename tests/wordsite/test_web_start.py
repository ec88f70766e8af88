import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections
from django.utils import timezone

from players.models import Outage
from players.services import outages
from wordsite import asgi


@pytest.mark.django_db(transaction=True)
def test_an_outage_lasts_until_the_views_are_loaded(monkeypatch):
    """On a slow machine that takes seconds, in which no live player can move."""
    outages.note_site_is_up(timezone.now() - timedelta(minutes=1))
    loaded = []
    monkeypatch.setattr(asgi, "reverse", lambda *names: loaded.append(timezone.now()))
    monkeypatch.setattr(asgi.gc, "freeze", lambda: None)
    monkeypatch.setattr(asgi, "close_old_connections", connections.close_all)

    async def nothing(*message):
        pass

    with ThreadPoolExecutor() as pool:  # A browser test may have left its loop in this thread.
        pool.submit(asyncio.run, asgi.application({"type": "lifespan"}, nothing, nothing)).result()

    assert Outage.every.get().ended >= max(loaded)
