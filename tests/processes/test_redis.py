import shutil

import pytest
import redis
from celery import Celery

from tests.conftest import go_without
from tests.processes.site import Redis, Site, wait_for

pytestmark = pytest.mark.processes


@pytest.fixture
def server(tmp_path):
    if not shutil.which("redis-server"):
        go_without("This needs redis-server on the PATH")
    server = Redis(tmp_path)
    server.start()
    yield server
    server.kill()


@pytest.fixture
def site(tmp_path, server):
    site = Site(tmp_path, {"REDIS_URL": server.url()})
    yield site
    site.stop()


def queue_notices(server, count):
    with Celery(set_as_current=False) as sender, sender.connection_for_write(server.url()) as line:
        for _ in range(count):
            sender.send_task("players.tasks.send_notices", queue="notices", connection=line)


def waiting(server):
    with redis.from_url(server.url()) as client:
        return client.llen("notices")


def kill_in_mid_task(server, site):
    [worker], seen = site.processes("notices"), len(site.output)
    worker.suspend()  # or it would take the tasks as fast as they are queued
    queue_notices(server, 300)
    worker.resume()
    wait_for(lambda: waiting(server) < 298, "the worker to be busy")
    server.kill()
    wait_for(lambda: "ConnectionError" in site.output[seen:], "the worker to notice")


def expect_work(server):
    queue_notices(server, 3)
    wait_for(lambda: not waiting(server), "the worker to take its tasks", 60)


def test_a_worker_that_was_busy_when_redis_died_works_on_afterwards(site, server):
    site.start("--only", "notices")
    expect_work(server)
    for _ in range(2):  # A worker that has reconnected holds fewer tasks at once than a new one.
        kill_in_mid_task(server, site)
        server.start()
        expect_work(server)
