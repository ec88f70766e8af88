"""The levels' measured ratings, and which level a player should try next."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.engine.levels import LADDER, Level

RATINGS_FILE = Path(__file__).with_name("ratings.json")

# So many of a player's games count, so that one lucky win does not count for ever.
REMEMBERED = 20
_LOSING_RUN = 3


class Result(NamedTuple):
    level: Level
    won: bool


@cache
def ratings() -> Mapping[Level, int]:
    """As `scripts/bench ladder --write` measured them."""
    return {Level(it["level"]): it["rating"] for it in json.loads(RATINGS_FILE.read_bytes())}


def next_to_try(latest_first: Sequence[Result]) -> Level:
    """The level above the strongest that was beaten, or a lower one after a run of losses."""
    rung = 1 + max((LADDER.index(it.level) for it in latest_first if it.won), default=-1)
    run = latest_first[:_LOSING_RUN]
    if len(run) == _LOSING_RUN and not any(it.won for it in run):
        rung = min(rung, max(LADDER.index(it.level) for it in run) - 1)
    return LADDER[min(max(rung, 0), len(LADDER) - 1)]
