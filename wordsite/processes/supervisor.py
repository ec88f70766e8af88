"""Starts the site's processes, restarts one that ends, and stops them together."""

import logging
import os
import socket
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from multiprocessing.context import ForkProcess, SpawnProcess
from multiprocessing.process import BaseProcess

import django
from django.core.management import CommandError
from django.db import connection

from wordsite.processes import roles
from wordsite.processes.errors import plain_errors

_log = logging.getLogger(__name__)
# Forked processes share what their parent has imported. macOS's own libraries do not survive that.
_Process = SpawnProcess if sys.platform == "darwin" else ForkProcess


def prepare(*, static_files: bool) -> None:
    """Do the start-up work in a process whose memory goes with it, and exit if that fails."""
    child = _Process(target=_prepare, args=[static_files])
    child.start()
    try:
        child.join()
    finally:
        child.kill()
    if child.exitcode:
        sys.exit(1)


def _prepare(static_files: bool) -> None:
    django.setup()
    from wordsite.processes import startup

    with plain_errors(), suppress(KeyboardInterrupt):
        startup.prepare_data()
        if static_files:
            startup.prepare_static_files()
        connection.close()


class Supervisor:
    def __init__(self, listener: socket.socket | None, url: str) -> None:
        self._listener = listener
        self._url = url
        self._children: dict[str, BaseProcess] = {}
        self._started: dict[str, float] = {}

    def start(self, names: Iterable[str]) -> None:
        """Each name is a role, with a number after it where there are several: "web 2"."""
        for name in names:
            arguments = name.split()[0], self._listener, self._url, os.getpid()
            self._started[name] = time.monotonic()
            self._children[name] = child = _Process(target=roles.run, args=arguments, name=name)
            child.start()

    def check(self) -> None:
        """Fail if a process has ended, which at the start means that it cannot run."""
        for name, child in self._children.items():
            if not child.is_alive():
                raise CommandError(f"The {name} process ended with status {child.exitcode}.")

    def revive(self) -> None:
        """Start again each process that has ended, at most once in five seconds."""
        for name, child in self._children.items():
            if not child.is_alive() and time.monotonic() > self._started[name] + 5:
                if child.exitcode:
                    _log.warning("The %s process ended with status %s.", name, child.exitcode)
                self.start([name])

    def stop(self) -> None:
        for child in self._children.values():
            child.terminate()
        deadline = time.monotonic() + roles.STOP_SECONDS
        for child in self._children.values():
            child.join(max(0, deadline - time.monotonic()))
            child.kill()
            child.join()
