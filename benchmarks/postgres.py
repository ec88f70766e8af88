"""A PostgreSQL server of a benchmark's own, on loopback, deleted afterwards."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.processes.site import free_port


class Postgres:
    """A server with stock settings, so each commit waits for the disk."""

    def __init__(self, folder: str) -> None:
        self._program = shutil.which("pg_ctl") or max(
            Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=""
        )
        if not self._program:
            raise SystemExit("This benchmark needs PostgreSQL's pg_ctl on the PATH.")
        self._folder, self._port = folder, free_port()
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        if self._user:
            shutil.chown(folder, self._user)
        self._pg_ctl("init", "-o", "--username postgres --auth trust --encoding UTF8 --no-sync")

    def url(self, database: str = "postgres") -> str:
        return f"postgres://postgres@127.0.0.1:{self._port}/{database}"

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder}"
        self._pg_ctl("start", "-l", f"{self._folder}/log", "-o", options)

    def crash(self) -> None:
        """Stop without a checkpoint, so that the next start has to recover from the log."""
        self._pg_ctl("stop", "-m", "immediate")

    def process(self) -> psutil.Process:
        return psutil.Process(int(Path(self._folder, "data/postmaster.pid").read_text().split()[0]))

    def _pg_ctl(self, *arguments: str) -> None:
        command = [str(self._program), "-D", f"{self._folder}/data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def running_postgres() -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="wordsite-postgres-") as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.crash()


@contextmanager
def scratch_postgres() -> Iterator[str]:
    """The URL of an empty database."""
    with running_postgres() as server:
        yield server.url()
