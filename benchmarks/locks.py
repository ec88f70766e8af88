"""The longest that a write waits on SQLite while each command, sweep or bulk action runs."""

import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from tests.processes.site import Site

# In this order, since some work on what earlier ones left. `benchmarks/long_jobs.py` has the rest.
_JOBS = {
    "demo": "call_command('demo')",
    "schedule_720_days": "call_command('schedule_puzzles', days=720)",
    "block_a_word": "block_a_word()",
    "import_5000": "import_rows(5000, 'NORTH')",
    "import_5000_over_those": "import_rows(5000, 'STORY')",
    "export": "call_command('export_puzzles')",
    "accept_2000_words": "accept_words()",
    "load_dictionary": "load_dictionary()",
    "resign_10000_games": "resign()",
    "forget_200000_rows": "forget()",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.run("migrate")
        _run(site, "populate()")
        [database] = [p for p in Path(folder).rglob("*.sqlite3") if "broker" not in p.name]
        waits = []
        for name, code in _JOBS.items():
            waits.append(_slowest_write(site, database, code))
            print(f"{name}_wait_s {waits[-1]:.2f}", flush=True)
    print(f"slowest_write_s {max(waits):.2f}")


def _run(site: Site, code: str) -> None:
    site.run("shell", "--command", f"from benchmarks.long_jobs import *; {code}")


def _slowest_write(site: Site, database: Path, code: str) -> float:
    """Writes 20 times a second, and waits for the lock as the site does, until `code` has run."""
    slowest = 0.0
    with ThreadPoolExecutor() as pool, closing(sqlite3.connect(database, timeout=60)) as writer:
        job = pool.submit(_run, site, code)
        while not job.done():
            began = time.perf_counter()
            with writer:
                writer.execute("UPDATE players_player SET last_login = datetime() WHERE id = 1")
            slowest = max(slowest, time.perf_counter() - began)
            time.sleep(0.05)
        job.result()
    return slowest


if __name__ == "__main__":
    main()
