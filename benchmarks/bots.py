"""How each computer opponent does against a bot that always takes the top score.

Every deal is played twice, with the sides swapped, through the same rules as games on the site.
A draw counts as half a win. The same options always give the same games.
"""

import argparse
import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.engine.bots import choose_action
from games.engine.levels import FULL_BUDGET, Budget, Level
from games.engine.moves import best_plays
from games.engine.position import Position
from games.rules.bag import SEED_BYTES
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS
from games.rules.turns import Action, Pass, Play, Swap, deal, take_turn
from words.offensive import offensive_words
from words.shipped import shipped_graph, shipped_lists

GAMES = {Level.BEGINNER: 1000, Level.CASUAL: 1000, Level.STRONG: 4000, Level.EXPERT: 1000}
REDUCED_BUDGET = Budget(plays=12, racks=48, endgame_plays=60, work=700_000)
TIMED_GAMES = 6
Z_95 = 1.96


@dataclass(frozen=True)
class Result:
    score: int
    other_score: int
    slowest_turn: float


def play_game(code: str, level: Level, budget: Budget, seed: int, number: int) -> Result:
    words = shipped_graph(code)
    language = words.alphabet.language
    deal_number, seat = divmod(number, 2)
    bag_seed = Random(f"deal {seed} {deal_number}").randbytes(SEED_BYTES)
    state, random = deal(TILE_SETS[language], STANDARD, bag_seed), Random(f"bot {seed} {number}")
    swaps, slowest = 0, 0.0
    while not state.outcome:
        position = Position.to_move(state)
        action: Action
        if state.to_move == seat:
            began = time.process_time()
            avoid = offensive_words(language)
            action = choose_action(
                level, position, words, random, avoid=avoid, swaps=swaps, budget=budget
            )
            slowest = max(slowest, time.process_time() - began)
            swaps = 0 if isinstance(action, Play) else swaps + isinstance(action, Swap)
        elif top := best_plays(position, words, 1):
            action = Play(top[0].placements)
        else:
            action = Swap(position.rack) if position.bag_size >= 7 and not state.passes else Pass()
        state = take_turn(state, state.to_move, action, words).state
    return Result(state.scores[seat], state.scores[1 - seat], slowest)


def figures(results: list[Result]) -> dict[str, float]:
    count = len(results)
    share = fmean((it.score > it.other_score) + (it.score == it.other_score) / 2 for it in results)
    # Wilson's interval, which holds near 0% too.
    centre = (share + Z_95**2 / (2 * count)) / (1 + Z_95**2 / count)
    reach = Z_95 * sqrt(share * (1 - share) * count + Z_95**2 / 4) / (count + Z_95**2)
    scores = [it.score for it in results]
    return {
        "games": count,
        "win_pct": 100 * share,
        "win_pct_low": 100 * (centre - reach),
        "win_pct_high": 100 * (centre + reach),
        "avg_score": fmean(scores),
        "avg_score_margin": Z_95 * stdev(scores) / sqrt(count),
        "opponent_avg_score": fmean(it.other_score for it in results),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, nargs="+", choices=list(Level), default=list(Level))
    parser.add_argument("--games", type=int, help="for each level, in place of the usual numbers")
    parser.add_argument("--dictionary", choices=shipped_lists(), default="en-intl")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    def match(level: Level, budget: Budget, games: int) -> list[Result]:
        print(f"Level {level}: {games} games ...", flush=True)
        game: Callable[[int], Result]
        game = partial(play_game, arguments.dictionary, level, budget, arguments.seed)
        game(0)  # Compiles and loads what the other processes then share.
        with ProcessPoolExecutor(arguments.processes) as pool:
            return list(pool.map(game, range(games), chunksize=max(1, games // 50)))

    print(
        f"Intervals are 95%. Level 4 plays with {REDUCED_BUDGET}, and is timed with {FULL_BUDGET}."
    )
    lines = []
    for level in map(Level, arguments.levels):
        results = match(level, REDUCED_BUDGET, max(2, arguments.games or GAMES[level]))
        lines += [f"level{level}_{name} {round(n, 1)}" for name, n in figures(results).items()]
        if level == Level.EXPERT:
            slowest = max(it.slowest_turn for it in match(level, FULL_BUDGET, TIMED_GAMES))
            lines.append(f"level4_slowest_turn_s {slowest:.2f}")
    print(*lines, sep="\n")


if __name__ == "__main__":
    main()
