"""Tells a database or a disk that is failing from a fault in the code, and names the cause."""

import errno
import sqlite3
from enum import StrEnum

from django.db import DatabaseError, InterfaceError, OperationalError


class Trouble(StrEnum):
    """Each is worded for a host's logs and commands. views/errors.py words them for players."""

    UNREACHABLE = "the database cannot be reached"
    RESTORING = "a backup is being restored"
    BUSY = "the database is busy"
    FULL = "the disk is full"
    FAILING = "the disk is full or failing"
    READ_ONLY = "the database is read-only"
    DAMAGED = "the database is damaged"


_BY_ERRNO = dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG], Trouble.FULL)
_BY_SQLSTATE = {
    "25006": Trouble.READ_ONLY,
    "40001": Trouble.BUSY,  # a serialization failure
    "40P01": Trouble.BUSY,  # a deadlock
    "53100": Trouble.FULL,
    "55P03": Trouble.BUSY,  # lock_timeout
    "57014": Trouble.BUSY,  # statement_timeout
    "58030": Trouble.FAILING,
    "XX001": Trouble.DAMAGED,
    "XX002": Trouble.DAMAGED,
}
_UNREACHABLE_CLASSES = ("08", "28", "53", "57")
_BY_SQLITE_MESSAGE = {
    "attempt to write a readonly database": Trouble.READ_ONLY,
    "database disk image is malformed": Trouble.DAMAGED,
    "database is locked": Trouble.BUSY,
    "database or disk is full": Trouble.FULL,
    "database table is locked": Trouble.BUSY,
    "disk I/O error": Trouble.FAILING,  # also a quota, or no room for the log's index
    "file is not a database": Trouble.DAMAGED,
    "locking protocol": Trouble.BUSY,
    "unable to open database file": Trouble.UNREACHABLE,
}


def trouble_in(error: BaseException | None) -> Trouble | None:
    """What lies behind `error`, if it is not the code. The earliest failure is the cause."""
    if error is None:
        return None
    return trouble_in(error.__context__) or _own_trouble(error)


def _own_trouble(error: BaseException) -> Trouble | None:
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0)
    if not isinstance(error, DatabaseError | InterfaceError | sqlite3.Error):
        return None
    original = error.__cause__ or error
    if state := getattr(original, "sqlstate", None):
        gone = state.startswith(_UNREACHABLE_CLASSES)
        return _BY_SQLSTATE.get(state, Trouble.UNREACHABLE if gone else None)
    if known := _BY_SQLITE_MESSAGE.get(str(error).partition(":")[0]):
        return known
    # psycopg has no state to give when the server did not answer. SQLite calls bad SQL operational.
    silent = isinstance(error, OperationalError | InterfaceError)
    return Trouble.UNREACHABLE if silent and not isinstance(original, sqlite3.Error) else None


def describe(error: BaseException) -> str:
    """One line for a host: the cause, and the words of whatever reported it."""
    words = str(error).strip().partition("\n")[0] or type(error).__name__
    return f"{trouble} ({words})" if (trouble := trouble_in(error)) else words
