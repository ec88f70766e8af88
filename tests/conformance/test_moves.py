import hashlib

import pytest

from benchmarks import shared_positions
from games.engine.moves import best_play, best_plays
from games.engine.options import Options

if missing := shared_positions.missing():
    pytest.skip(f"{missing[0]} is absent; set WORDSITE_CASES", allow_module_level=True)


def line_of(play):
    tiles = " ".join(f"{row},{column},{tile}" for (row, column), tile in play.placements)
    return f"{play.points} {tiles}\n".encode()


@pytest.mark.parametrize("case", shared_positions.cases(), ids=lambda case: case.get("id"))
def test_engine_finds_exactly_the_recorded_plays(case):
    plays = best_plays(shared_positions.position_of(case), shared_positions.enable())

    assert len(plays) == case["count"]
    assert (plays[0].points if plays else 0) == case["best"]
    assert sum(play.points for play in plays) == case["total"]
    assert hashlib.sha256(b"".join(sorted(map(line_of, plays)))).hexdigest() == case["sha256"]


@pytest.mark.parametrize("case", shared_positions.cases(), ids=lambda case: case.get("id"))
def test_the_best_play_alone_is_worth_as_much_as_the_best_of_the_list(case):
    at, words = shared_positions.position_of(case), shared_positions.enable()
    options = Options(at, words)

    by_score, by_worth = best_play(at, words), best_play(at, words, options.keeping)

    if not case["count"]:
        assert (by_score, by_worth) == (None, None)
        return
    assert by_score.points == case["best"]
    assert options.plays[options.plays.index(by_score.placements)] == by_score
    assert options.worth[options.plays.index(by_worth.placements)] == options.worth.max()
