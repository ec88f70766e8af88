"""A PostgreSQL server of a benchmark's own, on loopback, deleted afterwards."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_postgres() -> Iterator[str]:
    """The URL of an empty database."""
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=""
    )
    if not found:
        raise SystemExit("This benchmark needs PostgreSQL's pg_ctl on the PATH.")
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]

    with tempfile.TemporaryDirectory(prefix="wordsite-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def pg_ctl(*arguments: str) -> None:
            command = [str(found), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        pg_ctl("init", "-o", "--username postgres --auth trust --encoding UTF8 --no-sync")
        pg_ctl("start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgres://postgres@127.0.0.1:{port}/postgres"
        finally:
            pg_ctl("stop", "-m", "immediate")
