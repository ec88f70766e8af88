"""The processor time that six signed-in pages take, here and at another commit.

Both sites are real web processes with default settings and the same data. They are asked in turn,
so that whatever else the machine does weighs on both alike. uvicorn is started directly, since an
older `wordsite serve` wants packages for its broker that are no longer installed.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from benchmarks.page_cost_club import MADE_BY, VIEWER, make_backup
from tests.processes.site import ROOT, Site, is_listening, wait_for

_WARMING, _ROUNDS, _IN_A_ROW = 8, 6, 10
_AS_SERVE_RUNS_IT = (
    "-m uvicorn wordsite.asgi:application --lifespan on --ws none --log-level warning"
    " --no-access-log --no-proxy-headers --no-server-header --timeout-keep-alive 130"
)
# As `serve` does. The module has had more than one name.
_COLLECT = """
from importlib import import_module
from django.contrib.staticfiles.storage import staticfiles_storage
import_module(staticfiles_storage.__class__.__module__).collect()
"""
_SIGN_IN = f"""
import json
from django.test import Client
from players.models import Player
client = Client()
client.force_login(Player.objects.get(username={VIEWER!r}))
print(json.dumps(client.cookies["sessionid"].value))
"""


@dataclass(frozen=True)
class _Visit:
    server: psutil.Process
    browser: httpx.Client

    def seconds_for(self, path: str, times: int) -> float:
        before = self._seconds()
        for _ in range(times):
            page = self.browser.get(path)
            if page.status_code != 200 or "/accounts/logout/" not in page.text:
                raise RuntimeError(f"{path} is not a signed-in page: status {page.status_code}")
        return self._seconds() - before

    def _seconds(self) -> float:
        times = self.server.cpu_times()
        return float(times.user + times.system)


def _checked_out(commit: str, folder: Path) -> Path:
    code = folder / commit.replace("/", "-")
    if not code.exists():
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE)
        if archive.returncode:
            sys.exit(f"{commit} is not a commit in this clone.")
        code.mkdir()
        subprocess.run(["tar", "-x", "-C", code], input=archive.stdout, check=True)
    return code


def _site_of(code: Path, folder: Path) -> Site:
    folder.mkdir()
    # Without the path, a process that the site starts would import the installed code.
    return Site(folder, {"PYTHONPATH": str(code)}, [sys.executable, str(code / "manage.py")])


@contextmanager
def _visiting(site: Site) -> Iterator[_Visit]:
    headers = {"Accept-Encoding": "gzip", "Accept-Language": "en-GB,en;q=0.9"}
    cookies = {"sessionid": site.python(_SIGN_IN)}
    command = [sys.executable, *_AS_SERVE_RUNS_IT.split(), "--port", str(site.port)]
    server = subprocess.Popen(command, env=site.env, cwd=site.folder)
    try:
        wait_for(lambda: server.poll() is not None or is_listening(site.port), "the site")
        with httpx.Client(
            base_url=site.url, headers=headers, cookies=cookies, timeout=60, trust_env=False
        ) as browser:
            yield _Visit(psutil.Process(server.pid), browser)
    finally:
        server.terminate()
        server.wait(30)


def _milliseconds(visits: list[_Visit], paths: list[str]) -> list[dict[str, float]]:
    """For each site, what one request for each path takes."""
    for path in paths:
        for visit in visits:
            visit.seconds_for(path, _WARMING)
    sums = [dict.fromkeys(paths, 0.0) for _ in visits]
    turns = list(zip(visits, sums, strict=True))
    for _ in range(_ROUNDS):
        turns.reverse()
        for path in paths:
            for visit, taken in turns:
                taken[path] += visit.seconds_for(path, _IN_A_ROW) * 1000 / (_ROUNDS * _IN_A_ROW)
    return sums


def compare_with(commit: str) -> None:
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        codes, backup = [_checked_out(commit, folder), ROOT], folder / "club.backup"
        game = make_backup(_site_of(_checked_out(MADE_BY, folder), folder / "making"), backup)
        paths = ["/", "/wordfeud/", game, "/wordif/", "/leaderboard/", f"/players/{VIEWER}/"]
        sites = [_site_of(code, folder / f"site-{number}") for number, code in enumerate(codes)]
        for site in sites:
            site.run("restore", str(backup))
            site.python(_COLLECT)
        visits = [stack.enter_context(_visiting(site)) for site in sites]
        _report(commit, *_milliseconds(visits, paths))


def _report(commit: str, then: dict[str, float], now: dict[str, float]) -> None:
    for taken in (then, now):
        taken["together"] = sum(taken.values())
    print(f"{'Milliseconds a page':<20}{commit[:12]:>12}{'here':>8}{'ratio':>8}")
    for path in then:
        print(f"{path:<20}{then[path]:>12.1f}{now[path]:>8.1f}{now[path] / then[path]:>8.2f}")
    print(f"cost_ratio {now['together'] / then['together']:.3f}")
