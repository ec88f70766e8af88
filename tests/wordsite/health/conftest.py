import shutil
from types import SimpleNamespace

import pytest
from django.utils import timezone

from players.models import Heartbeat
from players.services import outages
from wordsite.backups.saving import save


@pytest.fixture
def free_disk(monkeypatch):
    usage = SimpleNamespace(free=20 * 2**30, total=40 * 2**30)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    return usage


def beat():
    for part in Heartbeat.Part:
        outages.note_work_done(part, timezone.now())


@pytest.fixture
def well(transactional_db, free_disk, tmp_path, monkeypatch):
    """A site with nothing to mend."""
    monkeypatch.setattr("wordsite.health.state.languages_with_a_gap", lambda now: [])
    save(tmp_path / "backup")
    beat()
