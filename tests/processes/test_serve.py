import signal
import socket
from contextlib import ExitStack
from datetime import UTC, datetime

import psutil
import pytest

from tests.processes.site import Site, free_port, is_listening, wait_for

pytestmark = pytest.mark.processes

# A game that ran out an hour ago.
STALE_GAME = """
from datetime import timedelta
from django.utils import timezone
from games.models import Game
from games.services.starting import start_game
from players.models import Player
from words.editions import current_edition
players = [Player.objects.create_user(name) for name in ("alice", "bob")]
start_game(*players, current_edition("en-us"))
Game.objects.update(deadline=timezone.now() - timedelta(hours=1))
"""


def gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))


def test_a_real_worker_and_beat_resign_stale_games_and_publish_puzzles(site):
    site.run("migrate")
    site.python(STALE_GAME)
    began = datetime.now(UTC)
    site.start()
    assert f"{site.url}/" in site.output
    assert "createsuperuser" in site.output

    last_sweep = wait_for(lambda: site.health()["last_sweep"], "the first sweep")
    assert datetime.fromisoformat(last_sweep) > began
    assert site.health() | {"last_sweep": None} == {
        "database": "ok",
        "last_sweep": None,
        "sweeps": "ok",
        "puzzle": "ok",
    }
    # Only beat and a worker can now make up for this.
    ending = site.python("""
import json
from games.models import Game
from puzzles.models import Puzzle
Puzzle.objects.all().delete()
print(json.dumps(Game.objects.get().ending))
""")
    assert ending == "timed_out"
    assert site.health()["puzzle"] == "missing"
    children = site.children()
    children["beat"].kill()  # Its replacement sends every sweep at once.
    wait_for(lambda: site.health()["puzzle"] == "ok", "a puzzle from the worker")

    children = site.children()
    assert set(children) == {"web", "sweeps", "notices", "slow", "beat"}
    site.process.send_signal(signal.SIGINT)
    assert site.process.wait(30) == 0
    assert gone(children.values())
    assert "Traceback" not in site.output


def test_no_process_outlives_a_killed_supervisor(site):
    site.start("--only", "web", "beat")
    assert site.health()["last_sweep"] is None
    children = site.children().values()
    site.process.kill()
    wait_for(lambda: gone(children), "the children to stop")
    assert not is_listening(site.port)


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = Site(tmp_path).run("serve", "--port", str(port), check=False)
    [line] = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, f"Port {port} on 127.0.0.1 is already in use" in line) == (1, True)


@pytest.mark.parametrize(
    ("name", "address", "named"),
    [
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{}/words", "database"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{}", "Redis"),
    ],
)
def test_an_unreachable_service_gets_one_line(tmp_path, name, address, named):
    site = Site(tmp_path, {name: address.format(free_port())})
    done = site.run("serve", "--port", str(site.port), check=False)
    [line] = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, named in line, "hunter2" in line) == (1, True, False)
    assert not is_listening(site.port)


def test_slow_and_oversized_senders_hold_nobody_up(site):
    site.start("--only", "web")
    head = "POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken={}\r\n"
    head = head.format("a" * 32) + "Content-Type: application/x-www-form-urlencoded\r\n"
    with ExitStack() as stack:
        for length in [100] * 20 + [10**10]:
            sender = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))
            sender.sendall(f"{head}Content-Length: {length}\r\n\r\nlogin=".encode())
        assert sender.recv(12) == b"HTTP/1.1 413"
        assert site.health()["database"] == "ok"
