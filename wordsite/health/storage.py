"""The room that the site has, and whether it can write."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import Error, connection

from wordsite.database.lock_waits import waiting_at_most
from wordsite.database.troubles import Trouble, trouble_in

_LEAST_ROOM = 2**20


@dataclass(frozen=True)
class Disk:
    free: int
    total: int


def disk() -> Disk:
    """This machine's: the one that holds SQLite's file, or else the data folder."""
    usage = shutil.disk_usage(_file().parent if _is_sqlite() else settings.DATA_DIR)
    return Disk(usage.free, usage.total)


def database_size() -> int:
    if _is_sqlite():
        return _file().stat().st_size
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def trouble_writing(write: Callable[[], None]) -> Trouble | None:
    """Why the database takes no writes, as tried with a small one."""
    # SQLite reuses its log, so a small write can succeed on a full disk.
    if _is_sqlite() and disk().free < _LEAST_ROOM:
        return Trouble.FULL
    try:
        with waiting_at_most(seconds=2):
            write()
    except Error as error:
        return trouble_in(error) or Trouble.DAMAGED
    return None


def _is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def _file() -> Path:
    return Path(connection.settings_dict["NAME"])
