"""A task that a release left in the broker is still known, with the arguments that it was sent."""

import pytest

from wordsite.celery import app

GONE = 10**6  # the id of a game that no longer exists
QUEUED_BY_0_1 = {
    "games.tasks.move_bot": [GONE],
    "games.tasks.review_turn": [GONE, 0],
    "games.tasks.queue_lost_thinking": [],
    "games.tasks.remind_of_deadlines": [],
    "games.tasks.forget_old_invitations": [],
    "players.tasks.send_notices": [],
    "players.tasks.forget_old_notices": [],
    "players.tasks.fold_changes": [],
    "puzzles.tasks.publish": [],
    "puzzles.tasks.expire_attempts": [],
    "puzzles.tasks.remind_of_streaks": [],
    "puzzles.tasks.forget_guests": [],
    "wordsite.tasks.sweep": [],
    "wordsite.tasks.clear_sessions": [],
}


@pytest.mark.parametrize(("name", "arguments"), QUEUED_BY_0_1.items())
def test_it_runs(db, name, arguments):
    assert app.tasks[name].apply(arguments, throw=True).successful()
