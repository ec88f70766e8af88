"""What must be done before the site answers its first request. Each step is safe to repeat."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from puzzles import publishing
from wordsite import static_files
from wordsite.celery import app


def prepare_data() -> None:
    with _one_process_at_a_time():
        with _one_machine_at_a_time():
            _prepare_database()
        if not settings.REDIS_URL:
            # Workers that start together would race to make the embedded broker's tables.
            with app.connection_for_write() as broker:
                broker.default_channel.queue_declare(settings.CELERY_TASK_DEFAULT_QUEUE)


def prepare_static_files() -> None:
    with _one_process_at_a_time():
        static_files.collect()


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    with (settings.DATA_DIR / "startup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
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
    call_command("migrate", interactive=False, verbosity=0)
    publishing.sweep()
