import socket
from contextlib import ExitStack

import pytest

from tests.processes.site import Site, are_gone, free_port, is_listening, wait_for

pytestmark = pytest.mark.processes


def test_no_process_outlives_a_killed_supervisor(site):
    site.start("--only", "web", "beat")
    assert site.health()["last_sweep"] is None
    children = site.children().values()
    site.process.kill()
    wait_for(lambda: are_gone(children), "the children to stop")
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
