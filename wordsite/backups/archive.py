"""The backup file: gzipped JSON lines.

The first line names the format and the migrations that the data is shaped by. Each table is
then a line with its model and columns, followed by one array for each row. A last line marks
the end, so that a file cut short is never taken for a whole one.
"""

import base64
import gzip
import io
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils.duration import duration_string

_FORMAT = 1
_END = {"end": True}

Migration = tuple[str, str]


@dataclass(frozen=True)
class Table:
    model: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


def write(path: Path, migrations: Iterable[Migration], tables: Iterable[Table]) -> int:
    """Write the file, readable only by its owner, and give the number of rows.

    An earlier file of that name stays until this one is whole.
    """
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    rows = 0
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder) / "backup.jsonl"
        draft.touch(mode=0o600)
        # With no time in its header, the same data gives the same file.
        with io.TextIOWrapper(gzip.GzipFile(draft, "wb", 3, mtime=0), "ascii") as file:
            print(encode({"wordsite_backup": _FORMAT, "migrations": sorted(migrations)}), file=file)
            for table in tables:
                print(encode({"model": table.model, "columns": table.columns}), file=file)
                for row in table.rows:
                    file.write(encode(row) + "\n")
                    rows += 1
            print(encode(_END), file=file)
        _sync(draft)
        draft.replace(path)
    _sync(path.parent)
    return rows


def _sync(path: Path) -> None:
    """Wait for the disk, so that a power cut cannot leave an empty file in a good one's place."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _as_text(value: object) -> str:
    """The spelling that the field's own `to_python` reads back without loss."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def migrations_of(path: Path) -> set[Migration]:
    header = next(_lines(path), None)
    if not isinstance(header, dict) or "wordsite_backup" not in header:
        raise CommandError(f"{path} is not a Wordsite backup.")
    if header["wordsite_backup"] != _FORMAT:
        raise CommandError(f"{path} was made by a later release. Upgrade, then restore it.")
    try:
        return {(app, name) for app, name in header["migrations"]}
    except (KeyError, TypeError, ValueError) as error:
        raise _damaged(path) from error


def batches(path: Path, size: int = 2000) -> Iterator[Table]:
    """The file's tables, a large one in several parts and an empty one in one."""
    lines = _lines(path)
    next(lines)
    heading: dict[str, Any] = {}
    rows: list[Any] = []
    for line in lines:
        if heading == _END:
            raise _damaged(path)
        if heading and (isinstance(line, dict) or len(rows) == size):
            yield Table(heading["model"], heading["columns"], rows)
            rows = []
        if heading and isinstance(line, list):
            rows.append(line)
        elif line == _END or _is_heading(line):
            heading = line
        else:
            raise _damaged(path)
    if heading != _END:
        raise CommandError(f"{path} is cut short.")


def _is_heading(line: object) -> bool:
    return isinstance(line, dict) and isinstance(line.get("model"), str) and "columns" in line


def _damaged(path: Path) -> CommandError:
    return CommandError(f"{path} is damaged, or is not a Wordsite backup.")


def _lines(path: Path) -> Iterator[Any]:
    try:
        with gzip.open(path, "rt", encoding="ascii") as file:
            yield from map(json.loads, file)
    except EOFError as error:
        raise CommandError(f"{path} is damaged: it is cut short.") from error
    except (gzip.BadGzipFile, zlib.error, ValueError, RecursionError) as error:
        raise _damaged(path) from error
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}") from error
