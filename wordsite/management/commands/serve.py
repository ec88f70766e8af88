import errno
import http.client
import signal
import socket
import time
from argparse import ArgumentParser
from contextlib import ExitStack, closing, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from players.models import Player
from wordsite.processes.roles import ROLES, preload
from wordsite.processes.supervisor import Supervisor, prepare


class Command(BaseCommand):
    help = "Migrate, then run the web server, the Celery workers and beat until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--only",
            nargs="+",
            choices=ROLES,
            default=ROLES,
            help="run only these processes, on a site that is spread over several machines",
        )
        parser.add_argument(
            "--web-processes", type=int, choices=range(1, 65), metavar="N", default=1
        )

    def handle(self, *, host: str, port: int, only: list[str], **options: Any) -> None:
        names = [role for role in ROLES if role in only]
        with ExitStack() as stack, suppress(KeyboardInterrupt):
            _on_stop_signals(signal.default_int_handler)
            listener = None
            if "web" in names:
                names += [f"web {number}" for number in range(2, options["web_processes"] + 1)]
                listener = stack.enter_context(_listen(host, port))
                port = listener.getsockname()[1]
            host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
            url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
            _check_redis()
            prepare(static_files=bool(listener))
            greeting = _greeting(f"at {url}/" if listener else f"its {', '.join(names)}")
            connection.close()
            preload(only)

            supervisor = Supervisor(listener, url)
            stack.callback(supervisor.stop)
            stack.callback(_on_stop_signals, signal.SIG_IGN)
            supervisor.start(names)
            while listener and not _answers(host, port):
                supervisor.check()
            self.stdout.write(greeting)
            self.stdout.flush()
            while True:
                supervisor.revive()
                time.sleep(0.5)


def _greeting(what: str) -> str:
    lines = [
        f"{settings.SITE_NAME} is running {what} (Ctrl-C stops it)",
        f"Its data folder is {settings.DATA_DIR}",
    ]
    if not Player.objects.filter(is_superuser=True).exists():
        lines.append(
            "To make the first admin, run `wordsite createsuperuser` with the same settings"
            " (in a checkout, `.venv/bin/wordsite createsuperuser`)."
        )
    if settings.PRODUCTION and "console" in settings.EMAIL_BACKEND:
        lines.append("EMAIL_URL is not set: mail is only printed here, so nobody can sign up.")
    return "\n".join(lines)


def _on_stop_signals(handler: Any) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}: ports go from 1 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} on {host} is already in use. Choose another with --port."
            ) from error
        raise CommandError(f"Cannot listen on {host} port {port}: {error.strerror}") from error
    # Connections inherit this. Without it, a reply written in two parts waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _check_redis() -> None:
    if settings.REDIS_URL:
        import redis

        try:
            with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
                client.ping()
        except redis.RedisError as error:
            raise CommandError(f"Cannot use Redis at REDIS_URL: {error}") from error


def _answers(host: str, port: int) -> bool:
    with closing(http.client.HTTPConnection(host, port, timeout=2)) as probe, suppress(OSError):
        probe.request("HEAD", "/static/img/icon.svg")
        probe.getresponse()
        return True
    return False
