"""How fast the engine finds every play in the positions of moves.jsonl, and the best play alone.

Every side starts from a board and a rack, and makes its own cross-checks. The two that list end
with every play and its score. Each side is warm, and gets the median of its rounds, in processor
time. What is made once for a dictionary, such as the anagram filter, is not in the rounds.
"""

import gc
import sys
import time
from collections.abc import Callable
from statistics import median

from benchmarks import shared_positions
from benchmarks.plain_generator import PlainGenerator, build_trie
from games.engine.anagrams import anagram_filter
from games.engine.moves import Plays, best_play
from games.engine.options import Options
from games.rules.layouts import STANDARD
from games.rules.tiles import BLANK, TILE_SETS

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
        best = best_play(position, words)
        if (best.points if best else 0) != case["best"]:
            sys.exit(f"The best play alone is wrong in {case.get('id')}")
    weighed = [(it, Options(it, words).keeping) for it in positions]
    blankless = [it for it in positions if BLANK not in it.rack]

    rounds = [
        (
            milliseconds(lambda: [len(Plays(position, words)) for position in positions]),
            milliseconds(lambda: [best_play(position, words) for position in positions]),
            milliseconds(lambda: [best_play(it, words, keeping) for it, keeping in weighed]),
            milliseconds(lambda: [len(plain.plays(it["board"], it["rack"])) for it in cases]),
            milliseconds(lambda: [best_play(position, words) for position in blankless])
            / milliseconds(lambda: [len(Plays(position, words)) for position in blankless]),
        )
        for _ in range(ROUNDS)
    ]
    engine_ms, best_ms, with_leaves_ms, plain_ms, no_blank = map(median, zip(*rounds, strict=True))
    print(f"positions {len(cases)}")
    print(f"plays {sum(case['count'] for case in cases)}")
    print(f"plain_python_ms {plain_ms:.0f}")
    print(f"total_ms {engine_ms:.1f}")
    print(f"speedup {plain_ms / engine_ms:.1f}")
    print(f"best_ms {best_ms:.1f}")
    print(f"best_with_leaves_ms {with_leaves_ms:.1f}")
    print(f"best_over_all {best_ms / engine_ms:.2f}")
    print(f"positions_without_blanks {len(blankless)}")
    print(f"best_over_all_without_blanks {no_blank:.2f}")
    anagram_filter.cache_clear()
    print(f"filter_build_ms {milliseconds(lambda: anagram_filter(words)):.0f}")
    print(f"filter_mb {sum(it.nbytes for it in anagram_filter(words)) / 1e6:.1f}")


if __name__ == "__main__":
    main()
