"""Seeded games between bots, through the same rules as games on the site.

Every deal is played twice, with the sides swapped. A draw counts as half a win.
"""

import argparse
import os
import time
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean

from games.engine.bots import choose_action
from games.engine.levels import Budget, Level
from games.engine.moves import best_plays
from games.engine.position import Position
from games.rules.bag import SEED_BYTES
from games.rules.board import Placement
from games.rules.layouts import STANDARD
from games.rules.tiles import RACK_SIZE, TILE_SETS
from games.rules.turns import Action, Pass, Play, Swap, deal, take_turn
from words.lexicon.graph import WordGraph
from words.lexicon.offensive import offensive_words
from words.shipped import shipped_graph, shipped_lists

# At the site's budget, a thousand games would take hours.
MATCH_BUDGET = Budget(plays=24, racks=256, endgame_plays=120, work=1_500_000, guesses=150)
Z_95 = 1.96
_PROGRESS_EVERY = 100


@dataclass(frozen=True)
class Match:
    level: Level
    other: Level | None  # None always takes the top score
    dictionary: str
    seed: int
    budget: Budget = MATCH_BUDGET


@dataclass(frozen=True)
class Result:
    score: int
    other_score: int
    slowest_turn: float


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--games", type=int, help="for each match, in place of the usual numbers")
    parser.add_argument("--dictionary", choices=shipped_lists(), default="en-intl")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    return parser


def play_match(match: Match, games: int, processes: int) -> list[Result]:
    other = f"level {match.other}" if match.other else "the top score"
    print(f"Level {match.level} against {other}: {games} games ...", flush=True)
    # Compiles and loads what the other processes then share, and keeps that out of the times.
    play_game(replace(match, budget=MATCH_BUDGET), 0)
    if processes == 1:
        return _gather(play_game(match, number) for number in range(games))
    with ProcessPoolExecutor(processes) as pool:
        return _gather(pool.map(partial(play_game, match), range(games), chunksize=2))


def _gather(coming: Iterable[Result]) -> list[Result]:
    results = []
    for result in coming:
        results.append(result)
        if not len(results) % _PROGRESS_EVERY:
            margin = fmean(it.score - it.other_score for it in results)
            print(f"  {len(results)}: {win_share(results):.1%}, by {margin:+.0f}", flush=True)
    return results


def play_game(match: Match, number: int) -> Result:
    words = shipped_graph(match.dictionary)
    language = words.alphabet.language
    deal_number, seat = divmod(number, 2)
    bag_seed = Random(f"deal {match.seed} {deal_number}").randbytes(SEED_BYTES)
    state = deal(TILE_SETS[language], STANDARD, bag_seed)
    random, swaps, slowest = Random(f"bot {match.seed} {number}"), [0, 0], 0.0
    last_play: tuple[Placement, ...] = ()
    while not state.outcome:
        position, mover, began = Position.to_move(state), state.to_move, time.process_time()
        if level := match.level if mover == seat else match.other:
            action = choose_action(
                level,
                position,
                words,
                random,
                avoid=offensive_words(language),
                swaps=swaps[mover],
                last_play=last_play,
                budget=match.budget,
            )
        else:
            action = _top_score(position, words)
        if mover == seat:
            slowest = max(slowest, time.process_time() - began)
        last_play = action.placements if isinstance(action, Play) else ()
        swaps[mover] = 0 if last_play else swaps[mover] + isinstance(action, Swap)
        state = take_turn(state, mover, action, words).state
    return Result(state.scores[seat], state.scores[1 - seat], slowest)


def _top_score(position: Position, words: WordGraph) -> Action:
    if top := best_plays(position, words, 1):
        return Play(top[0].placements)
    return Swap(position.rack) if position.bag_size >= RACK_SIZE and not position.passes else Pass()


def win_share(results: list[Result]) -> float:
    return fmean((it.score > it.other_score) + (it.score == it.other_score) / 2 for it in results)


def win_figures(results: list[Result]) -> dict[str, float]:
    count, share = len(results), win_share(results)
    # Wilson's interval, which holds near 0% too.
    centre = (share + Z_95**2 / (2 * count)) / (1 + Z_95**2 / count)
    reach = Z_95 * sqrt(share * (1 - share) * count + Z_95**2 / 4) / (count + Z_95**2)
    return {
        "games": count,
        "win_pct": 100 * share,
        "win_pct_low": 100 * (centre - reach),
        "win_pct_high": 100 * (centre + reach),
    }
