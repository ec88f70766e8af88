"""The web process's peak memory while a player downloads 1,000 games, and 10,000.

It runs a real `wordsite serve`, on SQLite unless DATABASE_URL is set. Each size gets a new process,
which has first served the same downloads to a player with 100 games.
"""

import argparse
import tempfile
import time
from pathlib import Path

import httpx
import psutil

from tests.processes.site import Site, scratch_site

_WARM_UP = 100
# Each one's address, and what it has once for each game.
_DOWNLOADS = {
    "jsonl": ("/api/v1/games/export", b'"racks"'),
    "gcg": ("/api/v1/games/export?format=gcg", b"#player1"),
    "data": ("/settings/data/download/", b'"layout"'),
}


def _client(site: Site, token: str, session: str) -> httpx.Client:
    headers, cookies = {"Authorization": f"Bearer {token}"}, {"sessionid": session}
    return httpx.Client(
        base_url=site.url, headers=headers, cookies=cookies, timeout=120, trust_env=False
    )


def _download(
    client: httpx.Client, web: psutil.Process, kind: str, games: int
) -> tuple[float, ...]:
    """The peak in megabytes, the seconds, and the web process's seconds of processor time."""
    path, mark = _DOWNLOADS[kind]
    began, used = time.monotonic(), sum(web.cpu_times()[:2])
    peak, found, tail = 0, 0, b""
    with client.stream("GET", path) as reply:
        for piece in reply.raise_for_status().iter_bytes():
            peak = max(peak, web.memory_info().rss)
            found += (tail + piece).count(mark)
            tail = (tail + piece)[1 - len(mark) :]
    if found != games:
        raise RuntimeError(f"{path} gave {found} games of {games}")
    return (
        max(peak, _high_water(web)) / 1e6,
        time.monotonic() - began,
        sum(web.cpu_times()[:2]) - used,
    )


def _high_water(process: psutil.Process) -> int:
    """The kernel's own peak, where it keeps one, which no sample can miss."""
    status = Path(f"/proc/{process.pid}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return max((int(line.split()[1]) * 1024 for line in lines if line[:6] == "VmHWM:"), default=0)


def _measure(site: Site, warm_up: list[str], way_in: list[str], games: int) -> float:
    """The peak over all the downloads."""
    site.start()
    web = site.children()["web"]
    with _client(site, *warm_up) as client:
        before = max(_download(client, web, kind, _WARM_UP)[0] for kind in _DOWNLOADS)
    print(f"After {_WARM_UP} games: {before:.1f} MB")
    with _client(site, *way_in) as client:
        for kind in _DOWNLOADS:
            peak, seconds, used = _download(client, web, kind, games)
            times = f"{seconds:6.1f} s, {used:.1f} s of processor"
            print(f"{games:>7} as {kind:<5} {peak:6.1f} MB {times}")
    site.stop()
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs=2, default=[1000, 10_000])
    sizes = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder, scratch_site(Path(folder)) as site:
        site.run("migrate")
        code = f"from benchmarks.export_site import fill; fill({[_WARM_UP, *sizes]})"
        warm_up, *ways_in = site.python(code)
        few, many = (_measure(site, warm_up, *one) for one in zip(ways_in, sizes, strict=True))
    print(f"export_few_mb {few:.1f}")
    print(f"export_many_mb {many:.1f}")
    print(f"export_memory_ratio {many / few:.3f}")


if __name__ == "__main__":
    main()
