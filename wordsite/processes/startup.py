"""What must be done before the site answers its first request. Each step is safe to repeat."""

import fcntl
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from puzzles.services import publishing
from wordsite.backups import keeping, lock, schema
from wordsite.http import static_files
from wordsite.processes import broker

_log = logging.getLogger(__name__)


def prepare_data() -> None:
    with _one_process_at_a_time():
        with _one_machine_at_a_time():
            _prepare_database()
        if not settings.REDIS_URL:
            broker.create()


def prepare_static_files() -> None:
    with _one_process_at_a_time():
        static_files.collect()


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    with (settings.DATA_DIR / "startup.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('wordsite startup'))")
    try:
        yield
    finally:
        connection.close()  # The lock goes with it.


def _prepare_database() -> None:
    while lock.is_restoring():
        time.sleep(1)
    if schema.is_behind():
        _back_up()
    call_command("migrate", interactive=False, verbosity=0)
    publishing.sweep(today_only=True)  # the coming days can wait for the workers


def _back_up() -> None:
    try:
        path = keeping.save_before_upgrade(settings.DATA_DIR / "backups")
    except CommandError as error:
        raise CommandError(f"Nothing was migrated, for want of a backup. {error}") from error
    _log.warning("Migrating the database. To go back, restore %s", path)
