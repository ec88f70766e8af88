"""A real `wordsite serve` on a free loopback port, for tests and benchmarks."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psutil
import psycopg

ROOT = Path(__file__).parents[2]
PRODUCTION = {
    "WORDSITE_URL": "https://words.example.org",
    "WORDSITE_SECRET_KEY": secrets.token_hex(),
}
_T = TypeVar("_T")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(find: Callable[[], _T | None], what: str, seconds: float = 90) -> _T:
    """The first true value that `find` gives."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} seconds for {what}")
        time.sleep(0.1)
    return found


@contextmanager
def scratch_database(server_url: str) -> Iterator[str]:
    """The URL of a new database on the same PostgreSQL server, dropped afterwards."""
    name = f"wordsite_scratch_{uuid4().hex[:12]}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}".encode())
        try:
            yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)".encode())


class Redis:
    """A server of our own, since two sites cannot share a broker. It keeps nothing on disk."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        self.folder, self.port = folder, port or free_port()

    def url(self, database: int = 0) -> str:
        return f"redis://127.0.0.1:{self.port}/{database}"

    def start(self) -> None:
        command = ["redis-server", "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port), "Redis")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def scratch_redis(folder: Path, port: int = 0) -> Iterator[str]:
    server = Redis(folder, port)
    try:
        server.start()
        yield server.url()
    finally:
        server.kill()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def are_gone(processes: Iterable[psutil.Process]) -> bool:
    def is_gone(process: psutil.Process) -> bool:
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))


class Site:
    """One site's folder and settings. Without DATABASE_URL in `settings`, it uses SQLite."""

    def __init__(
        self,
        folder: Path,
        settings: Mapping[str, str] | None = None,
        program: Sequence[str] = (sys.executable, str(ROOT / "manage.py")),
    ) -> None:
        ours = ("WORDSITE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env = inherited | {"WORDSITE_DATA": str(folder / "data")} | dict(settings or {})
        self.folder, self.program = folder, list(program)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"serve-{self.port}.log"
        self.process: subprocess.Popen[bytes] | None = None

    def run(self, *arguments: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        """Run `wordsite ARGUMENTS` to its end."""
        command = [*self.program, *arguments]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=600
        )
        if check and done.returncode:
            raise RuntimeError(f"wordsite {arguments[0]} failed:\n{done.stdout}{done.stderr}")
        return done

    def python(self, code: str) -> Any:
        """Run `code` in the site's Django shell, and read its last line of output as JSON."""
        lines = self.run("shell", "--verbosity=0", "--command", code).stdout.splitlines()
        return json.loads(lines[-1]) if lines else None

    def start(self, *arguments: str) -> None:
        """Start `wordsite serve`, and return once it says that it is running."""
        with self.log.open("w") as log:
            self.process = process = subprocess.Popen(
                [*self.program, "serve", "--port", str(self.port), *arguments],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        wait_for(lambda: process.poll() is not None or "is running" in self.output, "the site")
        if process.poll() is not None:
            raise RuntimeError(f"The site did not start:\n{self.output}")

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait(30)

    @property
    def output(self) -> str:
        return self.log.read_text()

    def health(self) -> dict[str, Any]:
        return dict(httpx.get(f"{self.url}/healthz", timeout=30, trust_env=False).json())

    def children(self) -> dict[str, psutil.Process]:
        """The processes that `serve` started, by role."""
        return dict(self._by_role())

    def processes(self, role: str = "") -> list[psutil.Process]:
        """The living processes that `serve` started: all of them, or those of one role."""
        return [child for its_role, child in self._by_role() if role in ("", its_role)]

    def _by_role(self) -> Iterator[tuple[str, psutil.Process]]:
        assert self.process
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                while "serve" in (title := " ".join(child.cmdline()).split()):
                    time.sleep(0.01)  # It has only just been forked.
                if title[:1] == ["wordsite"]:
                    yield title[1], child


@contextmanager
def scratch_site(folder: Path, settings: Mapping[str, str] | None = None) -> Iterator[Site]:
    """A site, not yet started, on the kind of database and broker that the environment names."""
    with ExitStack() as stack:
        services = {}
        if os.environ.get("DATABASE_URL", "").startswith("postgres"):
            url = stack.enter_context(scratch_database(os.environ["DATABASE_URL"]))
            services["DATABASE_URL"] = url
        if os.environ.get("REDIS_URL"):
            services["REDIS_URL"] = stack.enter_context(scratch_redis(folder))
        site = Site(folder, services | dict(settings or {}))
        stack.callback(site.stop)
        yield site
