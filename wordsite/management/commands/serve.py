import errno
import http.client
import signal
import socket
import time
from argparse import ArgumentParser
from contextlib import closing, suppress
from typing import Any

import redis
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from players.models import Player
from wordsite import startup
from wordsite.roles import ROLES
from wordsite.supervisor import FailedToStart, Supervisor


class Command(BaseCommand):
    help = "Migrate, then run the web server, the Celery workers and beat until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        with _listen(host, port) as listener, suppress(KeyboardInterrupt):
            _on_stop_signals(signal.default_int_handler)
            port = listener.getsockname()[1]
            host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
            url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
            _check_redis()
            startup.prepare_database()
            startup.prepare_machine()
            needs_admin = not Player.objects.filter(is_superuser=True).exists()
            connection.close()
            supervisor = Supervisor(listener, url)
            try:
                supervisor.start(ROLES)
                while not _answers(host, port):
                    supervisor.check()
                self._announce(url, needs_admin=needs_admin)
                while True:
                    supervisor.revive()
                    time.sleep(0.5)
            except FailedToStart as error:
                raise CommandError(error) from error
            finally:
                _on_stop_signals(signal.SIG_IGN)
                supervisor.stop()

    def _announce(self, url: str, *, needs_admin: bool) -> None:
        self.stdout.write(f"{settings.SITE_NAME} is running at {url}/ (Ctrl-C stops it)")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if needs_admin:
            self.stdout.write(
                "To make the first admin, run `wordsite createsuperuser` with the same settings"
                " (in a checkout, `.venv/bin/wordsite createsuperuser`)."
            )
        self.stdout.flush()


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
