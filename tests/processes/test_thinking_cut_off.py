from pathlib import Path

import pytest

from tests.processes.site import are_gone, wait_for
from tests.processes.test_thinking import EXPERT_TO_MOVE

pytestmark = pytest.mark.processes

HERE = Path(__file__).parent
ASK_FOR_A_REVIEW = """
from games.rules.turns import Resign, Swap
from games.services.reviews import request_review
from games.services.starting import start_game
from games.services.turns import act
from players.models import Player
from words.queries.editions import current_edition
pair = [Player.objects.create_user(name) for name in ("bob", "carol")]
game = start_game(*pair, current_edition("en-us"))
for step in range(5):
    game = act(game.pk, pair[step % 2], Swap(game.state().racks[step % 2][: step + 1]), step)
request_review(act(game.pk, pair[0], Resign()))
"""
# The bot's moves, and how many tiles each reviewed turn swapped.
WORK_DONE = """
import json
from games.models import Move, Review
turns = [len(it.taken.action.tiles) for it in Review.objects.get().analyses]
print(json.dumps([Move.objects.filter(game__review=None).count(), turns]))
"""


def test_a_bots_turn_and_a_review_that_a_restart_cuts_off_are_finished_once(site, tmp_path):
    usual = site.env
    site.env = usual | {"PYTHONPATH": str(HERE / "stalling"), "STALLED": str(tmp_path)}
    site.start("--only", "web", "slow")
    site.python(ASK_FOR_A_REVIEW)
    wait_for((tmp_path / "review_turn").exists, "the review to be under way")
    site.python(EXPERT_TO_MOVE)
    site.children()["slow"].kill()  # Its replacement takes the bot's turn, ahead of the review.
    wait_for((tmp_path / "move_bot").exists, "the bot to be thinking")
    processes = [site.process, *(children := site.processes())]
    for process in processes:
        process.kill()
    wait_for(lambda: are_gone(children), "the site to die")
    assert site.python(WORK_DONE) == [0, [1, 2]]

    # A minute on, so that the first sweep takes both tasks for lost.
    site.env = usual | {"PYTHONPATH": str(HERE / "shifted_clock"), "CLOCK_SHIFT": "60"}
    site.start("--only", "web", "slow", "sweeps", "beat")
    wait_for(lambda: site.python(WORK_DONE) == [1, [1, 2, 3, 4, 5]], "the move and the review")
    site.stop()

    assert site.python(WORK_DONE) == [1, [1, 2, 3, 4, 5]]
    site.run("verify_games")
