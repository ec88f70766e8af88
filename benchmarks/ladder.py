"""How often each bot beats the one below it, and the ratings that follow.

The same options always give the same games.
"""

import json
from itertools import pairwise
from math import log10

from benchmarks.matches import MATCH_BUDGET, Match, parser_for, play_match, win_figures
from games.engine.ladder import RATINGS_FILE
from games.engine.levels import LADDER

GAMES = 400
TOP_GAMES = 100  # They take far longer.
# Only differences can be measured.
LOWEST_RATING = 800


def rating_gap(win_pct: float, games: float) -> float:
    """By Elo's formula, with one drawn game added so that a clean sweep has a gap too."""
    wins = win_pct / 100 * games
    return 400 * log10((wins + 0.5) / (games - wins + 0.5))


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--write", action="store_true", help="store the ratings that players see")
    arguments = parser.parse_args()

    print(f"Intervals are 95%. The top level plays with {MATCH_BUDGET}.")
    rating = float(LOWEST_RATING)
    rungs: list[dict[str, float]] = [{"level": LADDER[0], "rating": LOWEST_RATING}]
    for below, level in pairwise(LADDER):
        match = Match(level, below, arguments.dictionary, arguments.seed)
        games = arguments.games or (TOP_GAMES if level == LADDER[-1] else GAMES)
        found = win_figures(play_match(match, max(2, games), arguments.processes))
        rating += rating_gap(found["win_pct"], found["games"])
        rounded = {name: round(number, 1) for name, number in found.items()}
        rungs.append({"level": level, "rating": round(rating / 10) * 10, **rounded})
    if arguments.write:
        RATINGS_FILE.write_text("[\n" + ",\n".join(f"  {json.dumps(it)}" for it in rungs) + "\n]\n")
    for rung in rungs:
        for name in list(rung)[1:]:
            print(f"level{rung['level']}_{name} {rung[name]}")
    steps = [rung["win_pct"] for rung in rungs[1:]]
    print(f"smallest_step_pct {min(steps)}")
    print(f"largest_step_pct {max(steps)}")


if __name__ == "__main__":
    main()
