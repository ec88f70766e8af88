"""Whether a review's split of the margin into luck and skill is fair.

Bots play seeded games, each on a deal of its own, and every turn is reviewed. Between equals both
parts should average zero. Against a weaker bot the gap should show as skill, and not as luck.
"""

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import correlation, fmean, stdev

from games.engine.analysis import FULL_EFFORT, Effort, analyse_turn
from games.engine.bots import choose_action
from games.engine.levels import Level
from games.engine.luck import last_draw
from games.engine.margins import Split
from games.engine.position import Position
from games.rules.bag import SEED_BYTES
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS
from games.rules.turns import Action, Play, Swap, Turn, deal, take_turn
from words.shipped import shipped_graph, shipped_lists

# Fewer samples widen each game's error, and so the intervals, but favour neither player.
REDUCED_EFFORT = Effort(
    plays=2, deals=2, draws=6, endgame_plays=3, endgame_widths=(), endgame_work=0
)
Z_95 = 1.96


def review_game(
    code: str, opponent: Level, effort: Effort, seed: int, number: int
) -> tuple[Split, list[float]]:
    """The split as the strong bot sees it, and the processor time of each turn's analysis."""
    words, seat = shipped_graph(code), number % 2
    random = Random(f"luck {seed} {opponent} {number}")
    state = deal(TILE_SETS[words.alphabet.language], STANDARD, random.randbytes(SEED_BYTES))
    earlier: list[tuple[Action, Turn]] = []
    analyses, seconds, swaps = [], [], [0, 0]
    while not state.outcome:
        position, mover = Position.to_move(state), state.to_move
        level = Level.STRONG if mover == seat else opponent
        action = choose_action(level, position, words, random, swaps=swaps[mover])
        swaps[mover] = 0 if isinstance(action, Play) else swaps[mover] + isinstance(action, Swap)
        began, draw = time.process_time(), last_draw(position.rack, earlier)
        analyses.append(analyse_turn(position, action, words, draw=draw, effort=effort))
        seconds.append(time.process_time() - began)
        turn = take_turn(state, mover, action, words)
        earlier.append((action, turn))
        state = turn.state
    return Split.of(analyses, seat, state.scores[seat] - state.scores[1 - seat]), seconds


def figures(splits: list[Split]) -> dict[str, float]:
    parts = {
        "margin": [it.margin for it in splits],
        "luck": [it.tiles for it in splits],
        "skill": [it.choices for it in splits],
        "rest": [it.rest for it in splits],
        "own_luck": [it.own.luck for it in splits],
    }
    found: dict[str, float] = {"games": len(splits)}
    for name, values in parts.items():
        found |= {name: fmean(values), f"{name}_interval": Z_95 * stdev(values) / sqrt(len(values))}
    explained = correlation(parts["margin"], [it.tiles + it.choices for it in splits]) ** 2
    return found | {"rest_sd": stdev(parts["rest"]), "explained_pct": 100 * explained}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="between equal bots")
    parser.add_argument("--weaker-games", type=int, default=200)
    parser.add_argument("--full-games", type=int, default=6, help="reviewed as on the site")
    parser.add_argument("--dictionary", choices=shipped_lists(), default="en-intl")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    print(f"Intervals are 95%. All but the full games are reviewed with {REDUCED_EFFORT}.")
    for name, opponent, effort, games in (
        ("equal", Level.STRONG, REDUCED_EFFORT, arguments.games),
        ("weaker", Level.CASUAL, REDUCED_EFFORT, arguments.weaker_games),
        ("full", Level.CASUAL, FULL_EFFORT, arguments.full_games),
    ):
        if games < 2:
            continue
        game = partial(review_game, arguments.dictionary, opponent)
        game(REDUCED_EFFORT, arguments.seed, 0)  # Compiles and loads what the others then share.
        with ProcessPoolExecutor(arguments.processes) as pool:
            played = partial(game, effort, arguments.seed)
            splits, seconds = zip(*pool.map(played, range(games), chunksize=5), strict=True)
        for figure, value in figures(list(splits)).items():
            print(f"{name}_{figure} {round(value, 1)}", flush=True)
        if effort == FULL_EFFORT:
            print(f"review_s {fmean(map(sum, seconds)):.2f}")
            print(f"review_slowest_turn_s {max(map(max, seconds)):.2f}")


if __name__ == "__main__":
    main()
