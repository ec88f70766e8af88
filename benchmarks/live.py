"""What 1,000 idle event streams cost a real `wordsite serve`, and how soon one tells of a move.

Each stream belongs to a different player. Memory and database connections are the web process's
highest while the streams are open, less what it had before. A move is timed from just before its
commit, in another process, to the event's arrival at the opponent's socket.
"""

import asyncio
import os
import resource
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

import httpx
import psutil

from tests.processes.site import Site, scratch_site

_STREAMS = 1000
_MOVES = 200
_IDLE_SECONDS = 25  # long enough for every stream's heartbeat


class _Stream:
    """Notes when each value of the player's counter first arrived."""

    def __init__(self) -> None:
        self.arrivals: dict[bytes, float] = {}
        self.events = 0
        self.opened = asyncio.Event()

    async def read(self, port: int, path: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        async for line in reader:
            if line.startswith(b"data:"):
                self.arrivals.setdefault(line, time.time())
                self.events += 1
                self.opened.set()
        raise RuntimeError("The server closed a stream")


def _database_connections(web: psutil.Process) -> int:
    if url := os.environ.get("DATABASE_URL", ""):
        port = urlsplit(url).port or 5432
        return sum(bool(link.raddr and link.raddr.port == port) for link in web.net_connections())
    return sum(file.path.endswith("wordsite.sqlite3") for file in web.open_files())


async def _measure(site: Site, paths: dict[str, str]) -> dict[str, float]:
    web = site.children()["web"]
    memory, connections = [web.memory_info().rss], [_database_connections(web)]

    def sample() -> None:
        memory.append(web.memory_info().rss)
        connections.append(_database_connections(web))

    streams = {player: _Stream() for player in paths}
    readers = [asyncio.create_task(streams[p].read(site.port, paths[p])) for p in paths]
    await asyncio.wait_for(asyncio.gather(*(s.opened.wait() for s in streams.values())), 60)
    began = sum(web.cpu_times()[:2])
    for _ in range(_IDLE_SECONDS):
        await asyncio.sleep(1)
        sample()
    idle_cpu = (sum(web.cpu_times()[:2]) - began) / _IDLE_SECONDS

    commits = await asyncio.to_thread(site.python, "from benchmarks.live_site import *; move_all()")
    await asyncio.sleep(3)
    sample()
    if any(reader.done() for reader in readers) or min(s.events for s in streams.values()) < 2:
        raise SystemExit("A stream was closed, or had no heartbeat.")
    if any(len(streams[opponent].arrivals) != 2 for opponent in commits):
        raise SystemExit("A move did not reach its opponent.")
    if not max(connections):
        raise SystemExit("The web process's database connections cannot be seen. Use TCP.")
    seen = [1000 * (max(streams[p].arrivals.values()) - at) for p, at in commits.items()]
    return {
        "idle_cpu_percent": 100 * idle_cpu,
        "move_seen_p50_ms": median(seen),
        "stream_mb": (max(memory) - memory[0]) / 1e6,
        "stream_db_connections": max(connections) - connections[0],
        "move_seen_p95_ms": quantiles(seen, n=20)[-1],
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, scratch_site(Path(folder)) as site:
        site.start()
        _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4 * _STREAMS), hard))
        paths = site.python(f"from benchmarks.live_site import *; fill({_STREAMS}, {_MOVES})")
        httpx.get(site.url, trust_env=False, timeout=60).raise_for_status()  # loads the views
        figures = asyncio.run(_measure(site, paths))
    for name, value in figures.items():
        print(name, round(value, 1))


if __name__ == "__main__":
    main()
