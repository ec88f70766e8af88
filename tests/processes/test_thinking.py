import httpx
import pytest

from tests.processes.site import wait_for

pytestmark = pytest.mark.processes

EXPERT_TO_MOVE = """
from games.engine.levels import Level
from games.services.bots import bot_player
from games.services.starting import start_game
from players.models import Player
from words.editions import current_edition
start_game(bot_player(Level.EXPERT), Player.objects.create_user("alice"), current_edition("en-us"))
"""
MOVES_MADE = "from games.models import Move; print(Move.objects.count())"


def has_numba(process):
    return any("llvmlite" in region.path for region in process.memory_maps())


def test_only_the_slow_worker_thinks_and_the_sweep_never_waits_for_it(site):
    site.start()
    children = site.children()
    wait_for(lambda: has_numba(children["slow"]), "the slow worker to warm up")
    first_sweep = wait_for(lambda: site.health()["last_sweep"], "the first sweep")

    children["slow"].suspend()  # As if it were lost in thought.
    try:
        site.python(EXPERT_TO_MOVE)
        children["beat"].kill()  # Its replacement sends every sweep at once.
        wait_for(lambda: site.health()["last_sweep"] != first_sweep, "another sweep")
        assert site.python(MOVES_MADE) == 0
    finally:
        children["slow"].resume()
    wait_for(lambda: site.python(MOVES_MADE), "the bot's move")

    found = httpx.get(f"{site.url}/finder/?letters=QUIZ", timeout=60, trust_env=False)
    assert "QUIZ</b>" in found.text
    assert not any(has_numba(children[role]) for role in ("web", "sweeps", "notices"))
