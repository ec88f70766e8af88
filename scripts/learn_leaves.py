"""Learns by self-play what kept tiles are worth, and writes games/engine/learned/LANGUAGE.json.

    scripts/learn-leaves en-intl --games 12000

Two copies of the level 3 bot play each other. At each turn, several random parts of the mover's
rack are kept in trial and filled up from the unseen tiles. A part is worth the points of the best
turn with the rack that it led to, plus the worth of what that turn keeps. Least-squares temporal
difference learning solves this for the weights, and the next round plays with them.

Only differences between the trials of one turn are fitted. That takes out the board, which would
otherwise lend its openness to whichever tiles tend to be kept on it.
"""

import argparse
from collections.abc import Iterator
from random import Random

import numpy as np

from games.engine.generator import Generator
from games.engine.kernels import SCORE, USED, Array
from games.engine.leaves import FOLDER, FULL_BAG, Leaves
from games.rules.layouts import STANDARD
from games.rules.tiles import RACK_SIZE, TILE_SETS
from words.shipped import shipped_graph, shipped_lists

ROUNDS = 8
TRIALS = 5
GAMES_TO_A_BATCH = 50
MEMORY = 0.8  # the share of its weight that earlier evidence keeps after each round
RIDGE = 60.0  # how many observations it takes to pull a weight half-way from zero

# The features of a part that was kept, the points that followed, and those of the next leave.
Trial = tuple[list[int], int, list[int]]


def best_turn(
    generator: Generator, leaves: Leaves, lines: Array, rack: list[int]
) -> tuple[Array | None, list[int]]:
    """The best play, or None for a swap, and the tiles that stay."""
    tiles = np.array(rack, np.uint8)
    keeping = leaves.worth(tiles)
    rows = generator.plays(lines, tiles)
    row, used = None, 1 + int(keeping[1:].argmax())
    if len(rows):
        worth = rows[:, SCORE] + keeping[rows[:, USED]]
        if worth[best := worth.argmax()] >= keeping[used]:
            row, used = rows[best].copy(), int(rows[best, USED])
    return row, [tile for slot, tile in enumerate(rack) if not used >> slot & 1]


def trials_of_a_game(generator: Generator, leaves: Leaves, random: Random) -> Iterator[Trial]:
    bag = generator.tiles(TILE_SETS[leaves.language].tiles).tolist()
    random.shuffle(bag)
    mine, theirs = ([bag.pop() for _ in range(RACK_SIZE)] for _ in range(2))
    cells = generator.cells({})
    for _ in range(40):
        if len(bag) < FULL_BAG:
            return
        lines = generator.lines(cells)
        for _ in range(TRIALS):
            part = random.sample(mine, random.randrange(RACK_SIZE))
            rack = part + random.sample(bag + theirs, RACK_SIZE - len(part))
            row, kept = best_turn(generator, leaves, lines, rack)
            points = 0 if row is None else int(row[SCORE])
            yield leaves.features(part), points, leaves.features(kept)
        row, kept = best_turn(generator, leaves, lines, mine)
        rack = kept + [bag.pop() for _ in range(RACK_SIZE - len(kept))]
        if row is None:
            for tile in kept:
                mine.remove(tile)
            bag += mine
            random.shuffle(bag)
        else:
            cells = generator.after(cells, row)
        mine, theirs = theirs, rack


def counted(rows: list[list[int]]) -> Array:
    flat = [number * Leaves.FEATURES + index for number, row in enumerate(rows) for index in row]
    counts = np.bincount(flat, minlength=len(rows) * Leaves.FEATURES)
    return counts.astype(np.float32).reshape(len(rows), -1)


def learn(code: str, games: int, seed: int) -> Leaves:
    language, random = shipped_lists()[code].language, Random(seed)
    generator = Generator(shipped_graph(code), TILE_SETS[language], STANDARD)
    leaves = Leaves(language, np.zeros(Leaves.FEATURES))
    matrix, vector = np.zeros((Leaves.FEATURES,) * 2), np.zeros(Leaves.FEATURES)
    for number in range(ROUNDS):
        matrix *= MEMORY
        vector *= MEMORY
        for _ in range(max(1, games // ROUNDS // GAMES_TO_A_BATCH)):
            batch = (trials_of_a_game(generator, leaves, random) for _ in range(GAMES_TO_A_BATCH))
            parts, points, kept = zip(*(trial for game in batch for trial in game), strict=True)
            before, after = counted(list(parts)), counted(list(kept))
            seen = np.flatnonzero(before.any(0) | after.any(0))
            before, after = before[:, seen], after[:, seen]
            turns = before.reshape(-1, TRIALS, len(seen))
            differences = (turns - turns.mean(1, keepdims=True)).reshape(before.shape)
            matrix[np.ix_(seen, seen)] += differences.T @ (before - after)
            vector[seen] += differences.T @ np.array(points, np.float32)
        weights = np.linalg.solve(matrix + RIDGE * np.eye(Leaves.FEATURES), vector)
        # Keeping nothing is worth 0. Every leave has one shape, so this shifts them all alike.
        (nothing,) = leaves.features([])
        weights[nothing:] -= weights[nothing]
        leaves = Leaves(language, weights)
        print(f"{code}: round {number + 1} of {ROUNDS}", flush=True)
    return leaves


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Learn what kept tiles are worth, by self-play.")
    parser.add_argument("dictionary", choices=shipped_lists())
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    learned = learn(arguments.dictionary, arguments.games, arguments.seed)
    (FOLDER / f"{learned.language}.json").write_text(learned.to_json(), encoding="utf-8")
