"""Wordif's solver, generator and leaderboard, on a scratch PostgreSQL server."""

import os
import tempfile

import django
from django.core.management import call_command

from benchmarks.postgres import scratch_postgres


def main() -> None:
    with scratch_postgres() as url, tempfile.TemporaryDirectory() as data:
        for name in ("REDIS_URL", "WORDSITE_URL"):
            os.environ.pop(name, None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="wordsite.settings", DATABASE_URL=url, WORDSITE_DATA=data
        )
        django.setup()
        from benchmarks.leaderboard import leaderboard_figures
        from benchmarks.puzzle_making import solve_ms, year_s
        from wordsite.http import static_files

        call_command("migrate", verbosity=0)
        static_files.collect()
        making = {"solve_ms": solve_ms(), "year_s": year_s()}
        figures = leaderboard_figures() | making
    for name, value in figures.items():
        print(f"{name} {value:.2f}")


if __name__ == "__main__":
    main()
