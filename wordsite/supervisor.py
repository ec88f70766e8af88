"""Starts the site's processes, restarts one that dies, and stops them together."""

import logging
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

from django.core.management import CommandError

from wordsite.roles import STOP_SECONDS

_log = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, listener: socket.socket | None, url: str) -> None:
        self._listener = listener
        self._url = url
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._started: dict[str, float] = {}

    def start(self, names: Iterable[str]) -> None:
        """Each name is a role, with a number after it where there are several: "web 2"."""
        for name in names:
            role = name.split()[0]
            shared = [self._listener.fileno()] if role == "web" and self._listener else []
            self._started[name] = time.monotonic()
            self._children[name] = subprocess.Popen(
                [sys.executable, "-uPm", "wordsite.roles", role, *map(str, shared)],
                env=os.environ
                | {
                    "_WORDSITE_ROLE": role,
                    "_WORDSITE_SERVED_AT": self._url,
                    "CELERY_SKIP_CHECKS": "1",
                },
                stdin=subprocess.PIPE,
                pass_fds=shared,
                start_new_session=True,  # Ctrl-C reaches only us, and we pass it on once.
            )

    def check(self) -> None:
        """Fail if a process has ended, which at the start means that it cannot run."""
        for name, child in self._children.items():
            if child.poll() is not None:
                raise CommandError(f"The {name} process ended with status {child.returncode}.")

    def revive(self) -> None:
        """Start again each process that has ended, at most once in five seconds."""
        for name, child in self._children.items():
            if child.poll() is not None and time.monotonic() > self._started[name] + 5:
                _log.warning("The %s process ended with status %s.", name, child.returncode)
                child.communicate()
                self.start([name])

    def stop(self) -> None:
        for child in self._children.values():
            child.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for child in self._children.values():
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0, deadline - time.monotonic()))
            child.kill()
            child.wait()
