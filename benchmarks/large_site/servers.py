"""Starts PostgreSQL, Redis and sites on loopback, and points this process's Django at them."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection

from benchmarks.postgres import running_postgres
from tests.processes.site import ROOT, Redis, Site


class Servers:
    def __init__(self, stack: ExitStack, *, sqlite: bool) -> None:
        self.is_sqlite = sqlite
        self.earlier_output = ""
        self._stack = stack
        self._sites = 0
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wordsite-")))
        self.mail_folder = self.folder / "mail"
        if sqlite:
            return
        self.postgres = stack.enter_context(running_postgres())
        self.redis = Redis(self.folder)
        self.redis.start()
        stack.callback(self.redis.kill)

    def start_site(self, database: str = "postgres") -> Site:
        """`wordsite serve` with two web processes, three workers and beat."""
        program = [sys.executable, "-m", "django"]  # `wordsite` would insist on its own settings.
        site = Site(self.folder, self.settings(database, self._sites), program)
        self._sites += 1
        self._stack.callback(site.stop)
        self.serve(site)
        return site

    def serve(self, site: Site) -> None:
        if site.process:  # A start empties the log.
            self.earlier_output += site.output
        site.start("--web-processes", "2")

    def settings(self, database: str, redis_database: int) -> dict[str, str]:
        settings = {
            "DJANGO_SETTINGS_MODULE": "benchmarks.large_site.settings",
            "PYTHONPATH": str(ROOT),
            "WORDSITE_DATA": str(self.folder / "data"),
            "EMAIL_URL": f"filemail:///{self.mail_folder}",
        }
        if not self.is_sqlite:
            settings["DATABASE_URL"] = self.postgres.url(database)
            settings["REDIS_URL"] = self.redis.url(redis_database)
        return settings


@contextmanager
def running_servers(*, sqlite: bool = False) -> Iterator[Servers]:
    """Import models only inside this block, in which Django is set up on a migrated database."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))  # so that the servers stop too
    with ExitStack() as stack:
        servers = Servers(stack, sqlite=sqlite)
        ours = "WORDSITE_", "DATABASE_URL", "REDIS_URL"
        for name in [name for name in os.environ if name.startswith(ours)]:
            del os.environ[name]
        os.environ.update(servers.settings("postgres", 0))
        django.setup()
        call_command("migrate", verbosity=0)
        yield servers


def use_database(name: str) -> None:
    connection.close()
    connection.settings_dict["NAME"] = name


def run_sql(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
