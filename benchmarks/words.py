"""What the dictionaries cost a process: time to open, private memory, and time to look a word up.

One process migrates a scratch database and writes the graph files, as a site's first use does.
A second, fresh process is then measured, through the same calls that the site makes.
"""

import multiprocessing
import os
import random
import tempfile
import time
from collections.abc import Callable
from itertools import islice

import django
import psutil

_LOOKUPS_IN_EACH_LIST = 10_000


def _build() -> dict[str, float]:
    django.setup()
    from words.queries.editions import current_edition, dictionaries, graph_of
    from words.services.installation import migrate_if_new

    migrate_if_new()
    times = []
    for dictionary in dictionaries():
        start = time.perf_counter()
        graph_of(current_edition(dictionary.code).pk)
        times.append(time.perf_counter() - start)
    return {"first_use_ms": max(times) * 1e3}


def _measure() -> dict[str, float]:
    django.setup()
    from words.queries.editions import current_edition, dictionaries, graph_of

    codes = [dictionary.code for dictionary in dictionaries()]
    before = psutil.Process().memory_full_info().uss
    graphs, times = [], []
    for code in codes:
        start = time.perf_counter()
        graphs.append(graph_of(current_edition(code).pk))
        times.append(time.perf_counter() - start)
    opened = psutil.Process().memory_full_info().uss
    for graph in graphs:
        sum(graph.nodes[::256])
    # A mapped page counts as private for as long as no other process has it, as here.
    read = psutil.Process().memory_full_info().uss

    rng = random.Random(1)
    slowest = 0.0
    for graph in graphs:
        words = list(islice(graph, 0, None, len(graph) * 2 // _LOOKUPS_IN_EACH_LIST))
        near_misses = [(*word[:-1], rng.choice(graph.alphabet.letters)) for word in words]
        queries = rng.sample(words + near_misses, 2 * len(words))
        start = time.perf_counter()
        found = sum(word in graph for word in queries)
        slowest = max(slowest, (time.perf_counter() - start) / len(queries))
        assert len(words) <= found < len(queries)
    return {
        "all_pages_read_mb": (read - before) / 1e6,
        "load_ms": max(times) * 1e3,
        "private_mb": (opened - before) / 1e6,
        "lookup_us": slowest * 1e6,
    }


def _in_new_process(job: Callable[[], dict[str, float]]) -> dict[str, float]:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(job)


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        for name in ("DATABASE_URL", "REDIS_URL", "WORDSITE_URL"):
            os.environ.pop(name, None)
        os.environ.update(WORDSITE_DATA=data, DJANGO_SETTINGS_MODULE="wordsite.settings")
        for name, value in (_in_new_process(_build) | _in_new_process(_measure)).items():
            print(f"{name} {value:.2f}")


if __name__ == "__main__":
    main()
