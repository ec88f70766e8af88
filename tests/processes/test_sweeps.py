import signal
from datetime import UTC, datetime

import pytest

from tests.processes.site import are_gone, wait_for

pytestmark = [pytest.mark.processes, pytest.mark.database]

# A game that ran out an hour ago.
STALE_GAME = """
from datetime import timedelta
from django.utils import timezone
from games.models import Game
from games.services.starting import start_game
from players.models import Player
from words.queries.editions import current_edition
players = [Player.objects.create_user(name) for name in ("alice", "bob")]
start_game(*players, current_edition("en-us"))
Game.objects.update(deadline=timezone.now() - timedelta(hours=1))
"""


def test_a_real_worker_and_beat_resign_stale_games_and_publish_puzzles(site):
    site.run("migrate")
    site.python(STALE_GAME)
    began = datetime.now(UTC)
    site.start()
    assert f"{site.url}/" in site.output
    assert "createsuperuser" in site.output

    last_sweep = wait_for(lambda: site.health()["last_sweep"], "the first sweep")
    assert datetime.fromisoformat(last_sweep) > began
    wait_for(lambda: "stalled" not in site.health().values(), "the idle workers' heartbeats")
    assert site.health() | {"last_sweep": None} == {
        "database": "ok",
        "cause": None,
        "last_sweep": None,
        "sweeps": "ok",
        "notices": "ok",
        "slow": "ok",
        "puzzle": "ok",
        "puzzle_missing_in": [],
    }
    beat = site.children()["beat"]
    beat.suspend()  # or its next round could publish again before the gap is seen
    # Only beat and a worker can now make up for this.
    ending = site.python("""
import json
from games.models import Game
from puzzles.models import Puzzle
Puzzle.objects.all().delete()
print(json.dumps(Game.objects.get().ending))
""")
    assert ending == "timed_out"
    assert site.health()["puzzle"] == "missing"
    beat.kill()  # Its replacement sends every sweep at once.
    wait_for(lambda: site.health()["puzzle"] == "ok", "a puzzle from the worker")

    # A worker may just be making way for a fresh one.
    children = wait_for(lambda: len(found := site.children()) == 5 and found, "every process")
    assert set(children) == {"web", "sweeps", "notices", "slow", "beat"}
    site.process.send_signal(signal.SIGINT)
    assert site.process.wait(30) == 0
    assert are_gone(children.values())
    assert "Traceback" not in site.output
