"""Times requests: many at once with Locust, and one at a time."""

import json
import os
import pickle
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.large_site.browser import Browser
from benchmarks.large_site.tables import Table
from tests.processes.site import Site

_WARM_UP_SECONDS = 10


@dataclass
class Timings:
    ms: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # by kind
    errors: int = 0
    sent: int = 0  # with those that only warmed the site up, whose errors count too

    def percentile(self, kind: str, percent: int = 50) -> float:
        """Not a number, if a run was too short to send that kind."""
        return float(np.percentile(self.ms.get(kind, [np.nan]), percent))

    @property
    def move_cost(self) -> float:
        return self.percentile("move") / self.percentile("baseline")


def under_load(site: Site, tables: Sequence[Table], seconds: int) -> Timings:
    script, results = site.folder / "tables.pickle", site.folder / "timings.json"
    script.write_bytes(pickle.dumps(list(tables)))
    options = {
        "locustfile": Path(__file__).with_name("locustfile.py"),
        "host": site.url,
        "users": len(tables),
        "spawn-rate": len(tables) / 2,
        "run-time": _WARM_UP_SECONDS + seconds,
        "stop-timeout": 30,
        "exit-code-on-error": 0,
        "loglevel": "WARNING",
    }
    subprocess.run(
        [sys.executable, "-m", "locust", "--headless", "--only-summary"]
        + [f"--{name}={value}" for name, value in options.items()],
        env=os.environ | {"BENCH_TABLES": str(script), "BENCH_TIMINGS": str(results)},
        cwd=site.folder,
        check=True,
        timeout=seconds + 120,
    )
    found = json.loads(results.read_text())
    timings = Timings(errors=found["errors"], sent=len(found["requests"]))
    for kind, second, ms in found["requests"]:
        if _WARM_UP_SECONDS <= second < _WARM_UP_SECONDS + seconds:
            timings.ms[kind].append(ms)
    return timings


def one_at_a_time(sites: Sequence[Site], tables: Sequence[Table], rounds: int) -> list[Timings]:
    """The same requests to each site in turn, so that all meet the same noise.

    Each table's first round is not timed: it renews the sessions and warms the caches.
    """
    browsers, timings = [Browser(site.port) for site in sites], [Timings() for _ in sites]
    tables, random = deepcopy(tables), Random(1)
    for number in range(-len(tables), rounds):
        table = tables[number % len(tables)]
        visits = [table.baseline(), *map(table.turn, table.games), table.wordif_step()]
        visits += ([page] for page in table.pages())
        random.shuffle(visits)
        for visit in visits:
            for browser, timing in random.sample(
                list(zip(browsers, timings, strict=True)), len(sites)
            ):
                for request in visit:
                    began = time.perf_counter()
                    reply = browser.send(request)
                    if number >= 0:
                        timing.ms[request.kind].append(1000 * (time.perf_counter() - began))
                    timing.sent += 1
                    if reply.status != 200:
                        timing.errors += 1
                        print(f"{request.path} got {reply.status}.", flush=True)
    return timings
