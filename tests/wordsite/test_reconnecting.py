from types import SimpleNamespace

import pytest
from kombu.utils.imports import symbol_by_name

from wordsite.celery import QUEUES, app
from wordsite.processes import reconnecting, workers


@pytest.fixture
def sent(monkeypatch):
    monkeypatch.setattr(reconnecting, "send", (names := []).append)
    return names


def test_a_broker_that_stays_away_is_tried_each_second_and_reported_once(monkeypatch):
    slept, told, tries = [], [], []

    def connect(self):
        tries.append(sum(slept))
        if len(tries) < 20:
            raise ConnectionRefusedError

    monkeypatch.setattr("kombu.utils.functional.sleep", slept.append)
    monkeypatch.setattr(reconnecting.EagerConnection, "_connection_factory", connect)
    monkeypatch.setattr(reconnecting.EagerConnection, "recoverable_connection_errors", (OSError,))
    reconnecting.EagerConnection("memory://").ensure_connection(lambda *why: told.append(why), None)
    assert tries == list(range(20))
    assert len(told) == 1


@pytest.mark.parametrize("queue", QUEUES)
def test_each_worker_catches_up_with_tasks_of_its_own(sent, queue):
    reconnecting.catch_up(app, queue)
    assert set(sent) <= set(app.tasks)
    assert {app.amqp.router.route({}, name)["queue"].name for name in sent} == {queue}


def test_a_worker_catches_up_once_after_a_silence(sent, monkeypatch):
    now = [0]
    clock = SimpleNamespace(monotonic=lambda: now[0], process_time=lambda: 0)
    monkeypatch.setattr(workers, "time", clock)
    watch, caught_up = workers._Watch(app, "slow"), []
    for now[0] in (10, 20, 50, 60):
        watch.before()
        watch.after(SimpleNamespace(name="any"), state="FAILURE")
        caught_up.append(len(sent))
    assert caught_up == [0, 0, 1, 1]


def test_beat_tells_of_each_outage_in_one_line(monkeypatch, caplog):
    is_up = iter([False, False, True, False])

    def send(*arguments, **options):
        if not next(is_up):
            raise ConnectionRefusedError("Connection refused")

    monkeypatch.setattr(app.tasks["wordsite.tasks.sweep"], "apply_async", send)
    scheduler = symbol_by_name(app.conf.beat_scheduler)(app)
    for _ in range(4):
        scheduler.apply_entry(scheduler.schedule["wordsite.tasks.sweep"])
    told = [(one.message.endswith("Connection refused"), one.exc_info) for one in caplog.records]
    assert told == [(True, None)] * 2
