import json

import pytest

from games.engine.ladder import RATINGS_FILE, Result, next_to_try, ratings
from games.engine.levels import LADDER, Level


def test_the_first_four_levels_keep_their_numbers():
    assert [Level.BEGINNER, Level.CASUAL, Level.STRONG, Level.EXPERT] == [1, 2, 3, 4]


def test_every_level_was_measured_a_fair_step_above_the_last():
    _, *steps = json.loads(RATINGS_FILE.read_bytes())

    assert sorted(ratings(), key=ratings().get) == list(LADDER)
    assert all(55 <= step["win_pct"] <= 85 for step in steps)


@pytest.mark.parametrize(
    ("latest_first", "rung"),
    [
        ("", 1),
        ("+1", 2),
        ("-8", 1),
        ("+1 +5", 6),  # An easy win takes nothing back.
        ("-4 -4 +3", 4),
        ("-4 -4 -4 +3", 3),
        ("-3 -4 -4 -4 +3", 3),
        ("+3 -4 -4 -4 +3", 4),
        ("-8 -8 -8 +3", 4),
        ("-1 -1 -1", 1),
        ("+8", 8),
    ],
)
def test_the_level_to_try_next(latest_first, rung):
    results = [Result(LADDER[int(it[1]) - 1], it[0] == "+") for it in latest_first.split()]

    assert next_to_try(results) == LADDER[rung - 1]
