from datetime import timedelta
from pathlib import Path

import pytest

from tests.processes.forms import Visitor
from tests.processes.site import wait_for

pytestmark = [pytest.mark.processes, pytest.mark.database]

BEFORE = """
from datetime import timedelta
from django.utils import timezone
from games.models import Terms
from games.rules.clocks import TimeControl
from games.services.starting import start_game
from players.models import Player
from puzzles.services import attempts
from puzzles.rules.languages import ENGLISH
from puzzles.queries.lexicons import lexicon_for
from puzzles.rules.solver import solve
from puzzles.queries.visitors import Visitor
from words.queries.editions import current_edition

alice, bob = (Player.objects.create_user(name, password="secret") for name in ("alice", "bob"))
edition = current_edition("en-us")
for hours in (24, -1):
    terms = Terms(edition.dictionary, clock=TimeControl(timedelta(hours=hours)))
    start_game(alice, bob, edition, terms)
day = alice.today(timezone.now())
puzzle, _ = attempts.find(ENGLISH, Visitor(alice), day, timezone.now())
for number, step in enumerate(solve(puzzle.start, lexicon_for(puzzle).common).steps):
    attempts.play(ENGLISH, Visitor(alice), day, step, number=number, grid=puzzle.grid)
"""


def test_two_days_down_cost_nobody_a_game_or_a_streak(site):
    usual = site.env
    site.env = usual | {
        "PYTHONPATH": str(Path(__file__).parent / "shifted_clock"),
        "CLOCK_SHIFT": str(-timedelta(days=2).total_seconds()),
    }
    site.start("--only", "web")
    site.python(BEFORE)
    site.stop()

    site.env = usual
    site.start("--only", "web", "sweeps", "beat")
    wait_for(lambda: site.health()["last_sweep"], "the first sweep")
    with Visitor(site.url) as alice:
        alice.sign_in("alice", "secret")
        assert "1 day in a row" in alice.get("/").text
        assert "23 hours left" in alice.get("/wordfeud/1/").text
        assert alice.submit("/wordfeud/1/pass/", step=0).status_code == 302
        # This one had run out before the site went down.
        assert "has ended" in alice.submit("/wordfeud/2/pass/", step=0).text
