"""The backups that are made unasked. Each is named by its moment, so none replaces another."""

import filecmp
from datetime import datetime
from pathlib import Path

from django.core.management import CommandError
from django.utils import timezone

from wordsite.backups.saving import save

_NIGHTLY = "nightly"


def save_before_upgrade(folder: Path) -> Path:
    """Kept for good. A start that keeps failing keeps one copy of the same data, not thousands."""
    earlier = _saved(folder, "before-upgrade")
    path = _save(folder, "before-upgrade")
    if earlier and filecmp.cmp(earlier[-1], path, shallow=False):
        path.unlink()
        return earlier[-1]
    return path


def save_nightly(folder: Path, *, days: int) -> Path:
    """Once the new one is whole, remove those from before the last `days` days that have one."""
    path = _save(folder, _NIGHTLY)
    saved = _saved(folder, _NIGHTLY)
    kept = sorted({_moment(file).date() for file in saved})[-days:]
    for file in saved:
        if file != path and _moment(file).date() not in kept:
            file.unlink()
    return path


def last_nightly(folder: Path) -> datetime | None:
    return max(map(_moment, _saved(folder, _NIGHTLY)), default=None)


def _save(folder: Path, kind: str) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"{folder} cannot be made: {error.strerror}") from error
    path = folder / f"{kind}-{timezone.now():%Y%m%dT%H%M%S.%f}Z.jsonl.gz"
    save(path)
    return path


def _saved(folder: Path, kind: str) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"{kind}-{'[0-9]' * 8}T{'[0-9]' * 6}.{'[0-9]' * 6}Z.jsonl.gz"))


def _moment(file: Path) -> datetime:
    return datetime.fromisoformat(file.name.removesuffix(".jsonl.gz").rpartition("-")[2])
