"""Locust's users. Each is one table: two signed-in players, who take turns and look around."""

import json
import os
import pickle
import random
import time
from pathlib import Path
from typing import Any

from locust import FastHttpUser, between, events

from benchmarks.large_site.tables import Request, Table

_TABLES: list[Table] = pickle.loads(Path(os.environ["BENCH_TABLES"]).read_bytes())
# Locust's own percentiles are in whole milliseconds, too coarse for the baseline.
_requests: list[tuple[str, float, float]] = []
_BEGAN = time.monotonic()


class Pair(FastHttpUser):  # type: ignore[misc]
    wait_time = between(0.5, 1.5)

    def on_start(self) -> None:
        self.table = _TABLES.pop()

    def take_a_turn(self) -> None:
        self._send(self.table.turn("ordinary"))

    def take_another_sort_of_turn(self) -> None:
        self._send(self.table.turn(random.choice(["league", "live", "api"])))

    def take_a_wordif_step(self) -> None:
        self._send(self.table.wordif_step())

    def open_a_page(self) -> None:
        self._send([random.choice(self.table.pages())])

    def ask_the_baseline(self) -> None:
        self._send(self.table.baseline())

    tasks = {
        take_a_turn: 4,
        take_another_sort_of_turn: 3,
        take_a_wordif_step: 3,
        open_a_page: 6,
        ask_the_baseline: 2,
    }

    def _send(self, requests: list[Request]) -> None:
        for request in requests:
            self.client.cookiejar.clear()  # Each request brings its own player's cookies.
            with self.client.request(
                request.method,
                request.path,
                name=request.kind,
                data=request.body,
                headers=request.headers,
                allow_redirects=False,
                catch_response=True,
            ) as response:
                if response.status_code != 200 or "HX-Redirect" in response.headers:
                    response.failure(f"status {response.status_code}, or a redirect")


def _record(name: str, response_time: float, **details: object) -> None:
    _requests.append((name, time.monotonic() - _BEGAN, response_time))


def _save(environment: Any, **details: object) -> None:
    crashes = sum(crash["count"] for crash in environment.runner.exceptions.values())
    results = {"requests": _requests, "errors": environment.stats.total.num_failures + crashes}
    Path(os.environ["BENCH_TIMINGS"]).write_text(json.dumps(results))


events.request.add_listener(_record)
events.quitting.add_listener(_save)
