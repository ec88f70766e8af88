import pytest
from django.core.cache.backends.dummy import DummyCache
from django.test.signals import template_rendered

from tests.puzzles.playing import at
from tests.wordsite.security.world import VIEWERS, build_world, client_of


class NoLimits(DummyCache):
    def take(self, key, most, seconds):
        return None

    def taken(self, *keys):
        return 0


@pytest.fixture
def world(make_player, time_machine, settings, monkeypatch):
    """The clock stands still, and no rate limit hides what lies behind it."""
    time_machine.move_to(at(0), tick=False)
    settings.CACHES = {"default": {"BACKEND": f"{__name__}.NoLimits"}}
    # Thousands of pages are drawn, and the test client would copy every template's context.
    monkeypatch.setattr(template_rendered, "send", lambda **signal: None)
    world = build_world(make_player)
    for viewer in VIEWERS:
        client_of(world, viewer)
    return world
