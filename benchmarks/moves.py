"""How fast the engine finds every play in the positions of moves.jsonl, against plain Python.

Both sides start from a board and a rack, make their own cross-checks, and end with every play and
its score. Each is warm, and gets the median of its rounds, in processor time.
"""

import gc
import sys
import time
from collections.abc import Callable
from statistics import median

from benchmarks import shared_positions
from benchmarks.plain_generator import PlainGenerator, build_trie
from games.engine.moves import Plays
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS

ROUNDS = 7


def milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def main() -> None:
    if missing := shared_positions.missing():
        sys.exit(f"{missing[0]} is absent. Set WORDSITE_CASES to the folder that holds it.")
    cases, words = shared_positions.cases(), shared_positions.enable()
    positions = [shared_positions.position_of(case) for case in cases]
    plain = PlainGenerator(build_trie(words), STANDARD, TILE_SETS["en"].values)
    gc.freeze()  # Or the baseline would pay for each collection's walk through its trie.

    for case, position in zip(cases, positions, strict=True):
        ours = sorted(Plays(position, words).points.tolist())
        theirs = sorted(play[0] for play in plain.plays(case["board"], case["rack"]))
        if ours != theirs or (len(ours), sum(ours)) != (case["count"], case["total"]):
            sys.exit(f"The generators and the case disagree on {case.get('id')}")

    rounds = [
        (
            milliseconds(lambda: [len(Plays(position, words)) for position in positions]),
            milliseconds(lambda: [len(plain.plays(it["board"], it["rack"])) for it in cases]),
        )
        for _ in range(ROUNDS)
    ]
    engine_ms, plain_ms = map(median, zip(*rounds, strict=True))
    print(f"positions {len(cases)}")
    print(f"plays {sum(case['count'] for case in cases)}")
    print(f"plain_python_ms {plain_ms:.0f}")
    print(f"total_ms {engine_ms:.1f}")
    print(f"speedup {plain_ms / engine_ms:.1f}")


if __name__ == "__main__":
    main()
