from types import SimpleNamespace

import pytest

from wordsite.processes import shedding


@pytest.fixture
def worker(monkeypatch):
    """One that has grown by 100 MB since it began."""
    worker = SimpleNamespace(now=0, size=80 * 2**20)
    monkeypatch.setattr(shedding, "time", SimpleNamespace(monotonic=lambda: worker.now))
    monkeypatch.setattr(shedding, "_size", lambda: worker.size)
    worker.shedding = shedding.Shedding()
    worker.size += 100 * 2**20
    return worker


def test_a_worker_that_has_not_grown_stays(worker):
    worker.now, worker.size = 3600, 81 * 2**20
    assert not worker.shedding.is_due()


@pytest.mark.parametrize(
    ("task", "seconds", "kept_for"),
    [
        ("games.tasks.move_bot", 0.01, 600),
        ("training.tasks.mine", 1, 8),
        ("wordsite.tasks.sweep", 0.01, 0),
    ],
)
def test_a_grown_worker_stays_while_its_work_may_go_on(worker, task, seconds, kept_for):
    worker.now = 100
    worker.shedding.note(task, seconds)
    worker.now += kept_for - 1
    assert not kept_for or not worker.shedding.is_due()
    worker.now += 2
    assert worker.shedding.is_due()
