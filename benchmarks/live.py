"""What 1,000 event streams cost a real `wordsite serve`, and how soon pages learn of a move.

Each stream belongs to a different player. Memory and database connections are the web process's
highest while the streams are open, less what it had before. A move is timed from just before its
commit, in another process, to the event's arrival at the opponent's socket. With those streams
still open, 500 guests watch one game, and a play is timed until the last has its whole board.
"""

import argparse
import asyncio
import os
import re
import resource
import tempfile
import time
from html import unescape
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

import httpx
import psutil

from benchmarks.live_clock import clock_error_ms
from tests.processes.site import Site, scratch_site

_HEARTBEAT_SECONDS = 20
_STEP = re.compile(rb'data-step=\\"(\d+)')


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench live", description=__doc__)
    for name, default, meaning in [
        ("streams", 1000, "each of another player"),
        ("moves", 200, "each in another game, so at most half the streams"),
        ("watchers", 500, "of one game"),
        ("plays", 20, "in that game, at most 20"),
        ("idle", 25, "seconds before the moves"),
    ]:
        parser.add_argument(
            f"--{name}", type=int, default=default, help=f"{meaning} (default: {default})"
        )
    return parser.parse_args()


class _Stream:
    """Notes when each value of the counters, and the board of each step, first arrived."""

    def __init__(self) -> None:
        self.arrivals: dict[bytes, float] = {}
        self.boards: dict[int, float] = {}
        self.events = 0
        self.opened = asyncio.Event()

    async def read(self, port: int, path: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        async for line in reader:
            if line.startswith(b"data: {"):
                if step := _STEP.search(line):
                    self.boards.setdefault(int(step[1]), time.time())
            elif line.startswith(b"data:"):
                self.arrivals.setdefault(line, time.time())
                self.events += 1
                self.opened.set()
        raise RuntimeError("The server closed a stream")


def _database_connections(web: psutil.Process) -> int:
    if url := os.environ.get("DATABASE_URL", ""):
        port = urlsplit(url).port or 5432
        return sum(bool(link.raddr and link.raddr.port == port) for link in web.net_connections())
    return sum(file.path.endswith("wordsite.sqlite3") for file in web.open_files())


async def _watchers_wait(site: Site, watchers: int, plays: int) -> list[float]:
    """For each play, the milliseconds until every watcher has the new board."""
    game_id, path = await asyncio.to_thread(_in_site, site, "start_watched()")
    page = await asyncio.to_thread(httpx.get, site.url + path, trust_env=False, timeout=60)
    [address] = re.findall(r'data-stream="([^"]+)"', page.raise_for_status().text)
    streams = [_Stream() for _ in range(watchers)]
    readers = [asyncio.create_task(one.read(site.port, unescape(address))) for one in streams]
    await asyncio.wait_for(asyncio.gather(*(one.opened.wait() for one in streams)), 60)
    commits = await asyncio.to_thread(_in_site, site, f"play_watched({game_id}, {plays})")
    await asyncio.sleep(2)
    for reader in readers:
        reader.cancel()
    if any(len(commits) not in one.boards for one in streams):
        raise SystemExit("A watcher did not get the last board.")

    def had(stream: _Stream, step: int) -> float:
        return min(at for shown, at in stream.boards.items() if shown >= step)

    return [
        1000 * (max(had(one, step) for one in streams) - at) for step, at in enumerate(commits, 1)
    ]


def _in_site(site: Site, call: str) -> Any:
    return site.python(f"from benchmarks.live_site import *; {call}")


async def _measure(
    site: Site, paths: dict[str, str], options: argparse.Namespace
) -> dict[str, float]:
    web = site.children()["web"]
    memory, connections = [web.memory_info().rss], [_database_connections(web)]

    def sample() -> None:
        memory.append(web.memory_info().rss)
        connections.append(_database_connections(web))

    streams = {player: _Stream() for player in paths}
    readers = [asyncio.create_task(streams[p].read(site.port, paths[p])) for p in paths]
    await asyncio.wait_for(asyncio.gather(*(s.opened.wait() for s in streams.values())), 60)
    began = sum(web.cpu_times()[:2])
    for _ in range(options.idle):
        await asyncio.sleep(1)
        sample()
    idle_cpu = (sum(web.cpu_times()[:2]) - began) / options.idle

    commits = await asyncio.to_thread(_in_site, site, "move_all()")
    await asyncio.sleep(3)
    sample()
    if any(reader.done() for reader in readers) or (
        options.idle > _HEARTBEAT_SECONDS and min(s.events for s in streams.values()) < 2
    ):
        raise SystemExit("A stream was closed, or had no heartbeat.")
    if any(len(streams[opponent].arrivals) != 2 for opponent in commits):
        raise SystemExit("A move did not reach its opponent.")
    if not max(connections):
        raise SystemExit("The web process's database connections cannot be seen. Use TCP.")
    seen = [1000 * (max(streams[p].arrivals.values()) - at) for p, at in commits.items()]
    watched = await _watchers_wait(site, options.watchers, options.plays)
    return {
        "idle_cpu_percent": 100 * idle_cpu,
        "move_seen_p50_ms": median(seen),
        "spectators_p50_ms": median(watched),
        "stream_mb": (max(memory) - memory[0]) / 1e6,
        "stream_db_connections": max(connections) - connections[0],
        "move_seen_p95_ms": quantiles(seen, n=20)[-1],
        "spectators_p95_ms": quantiles(watched, n=20, method="inclusive")[-1],
    }


def main() -> None:
    options = _options()
    with tempfile.TemporaryDirectory() as folder, scratch_site(Path(folder)) as site:
        site.start()
        _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
        paths = _in_site(site, f"fill({options.streams}, {options.moves})")
        httpx.get(site.url, trust_env=False, timeout=60).raise_for_status()  # loads the views
        figures = asyncio.run(_measure(site, paths, options))
        figures["clock_error_ms"] = clock_error_ms(site.url, *_in_site(site, "start_live()"))
    for name, value in figures.items():
        print(name, round(value, 1))


if __name__ == "__main__":
    main()
