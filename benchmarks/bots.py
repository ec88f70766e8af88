"""How each bot does against one that always takes the top score.

The same options always give the same games.
"""

from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

from benchmarks.matches import (
    MATCH_BUDGET,
    Z_95,
    Match,
    Result,
    parser_for,
    play_match,
    win_figures,
)
from games.engine.levels import FULL_BUDGET, LADDER, Level

GAMES = dict.fromkeys(Level, 1000) | {Level.STRONG: 4000}
TIMED_GAMES = 6


def figures(results: list[Result]) -> dict[str, float]:
    scores = [it.score for it in results]
    return win_figures(results) | {
        "avg_score": fmean(scores),
        "avg_score_margin": Z_95 * stdev(scores) / sqrt(len(results)),
        "opponent_avg_score": fmean(it.other_score for it in results),
    }


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--levels", type=int, nargs="+", choices=LADDER, default=LADDER)
    arguments = parser.parse_args()

    print(f"Intervals are 95%. The top level plays with {MATCH_BUDGET}.")
    print(f"It is timed with {FULL_BUDGET}.")
    lines = []
    for level in map(Level, arguments.levels):
        match = Match(level, None, arguments.dictionary, arguments.seed)
        games = max(2, arguments.games or GAMES[level])
        found = figures(play_match(match, games, arguments.processes))
        lines += [f"level{level}_{name} {round(n, 1)}" for name, n in found.items()]
        if level == LADDER[-1]:
            timed = play_match(replace(match, budget=FULL_BUDGET), TIMED_GAMES, arguments.processes)
            lines.append(f"top_win_pct {found['win_pct']:.1f}")
            lines.append(f"top_slowest_turn_s {max(it.slowest_turn for it in timed):.2f}")
    print(*lines, sep="\n")


if __name__ == "__main__":
    main()
