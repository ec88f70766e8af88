import shutil
import sqlite3
from contextlib import closing

import pytest
import redis
from celery import Celery

from tests.conftest import go_without
from tests.processes.site import Redis, Site, wait_for

pytestmark = pytest.mark.processes

NOTIFY = """
from games.models.notice_kinds import NoticeKind
from players.models import Player
from players.notices.outbox import notify
notify(Player.objects.create_user("alice").pk, NoticeKind.TURN, "1:0:0", game=1, step=0)
"""


@pytest.fixture
def server(tmp_path):
    if not shutil.which("redis-server"):
        go_without("This needs redis-server on the PATH")
    server = Redis(tmp_path)
    server.start()
    yield server
    server.kill()


@pytest.fixture
def site(tmp_path, server, head_start):
    site = head_start(Site(tmp_path, {"REDIS_URL": server.url()}))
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


def notices_due(site):
    with closing(sqlite3.connect(site.folder / "data" / "wordsite.sqlite3")) as database:
        return database.execute("SELECT count(due_at) FROM players_notice").fetchone()[0]


def test_a_worker_outlives_redis_in_mid_task_and_finds_the_work_that_it_missed(site, server):
    site.start("--only", "notices")
    expect_work(server)
    for _ in range(2):  # A worker that has reconnected holds fewer tasks at once than a new one.
        kill_in_mid_task(server, site)
        server.start()
        expect_work(server)

    kill_in_mid_task(server, site)
    site.python(NOTIFY)
    assert notices_due(site) == 1
    server.start()
    wait_for(lambda: not notices_due(site), "the notice, for which no beat asks", 60)
