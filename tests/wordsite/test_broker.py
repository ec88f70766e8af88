"""The embedded broker."""

from contextlib import suppress
from queue import Empty

import pytest
from kombu import Connection

from tests.racing import race
from wordsite.processes import broker


@pytest.fixture(autouse=True)
def _own_file(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    broker.create()


def connect():
    return Connection(transport=broker.Transport)


def take_all(name="slow"):
    taken = []
    with connect() as line, line.SimpleQueue(name, no_ack=True) as queue:
        while queue.qsize():
            with suppress(Empty):
                taken.append(queue.get_nowait().payload)
    return taken


def put(name, messages):
    with connect() as line, line.SimpleQueue(name) as queue:
        for message in messages:
            queue.put({"n": message})


def test_each_queue_keeps_its_own_order():
    put("slow", [3, 1, 2])
    put("notices", [9])
    assert take_all() == [{"n": 3}, {"n": 1}, {"n": 2}]
    assert take_all("notices") == [{"n": 9}]


def test_workers_that_race_get_each_message_once(transactional_db):
    put("slow", range(200))
    taken = [message["n"] for share in race(take_all, take_all, take_all) for message in share]
    assert sorted(taken) == list(range(200))


def test_what_a_stopping_worker_had_not_begun_goes_back():
    put("slow", [1])
    with connect() as line, line.SimpleQueue("slow") as queue:
        queue.get_nowait()
    assert take_all() == [{"n": 1}]
