"""Two programs that move only when their event stream says that it is their turn."""

import json
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from http.client import HTTPConnection, HTTPException
from threading import Event
from typing import Any

from benchmarks.large_site.browser import Browser
from benchmarks.large_site.dealing import new_scripts
from benchmarks.large_site.ledger import Ledger
from benchmarks.large_site.tables import Request

_SILENCE_SECONDS = 45  # after which the API's manual says to connect again
_PATIENCE_SECONDS = 120


class Followers:
    def __init__(self, port: int, ledger: Ledger, games: int) -> None:
        self._port, self._ledger = port, ledger
        scripts = new_scripts("follower", 1, games_each=games, api=True)
        self._scripts = {script.game_id: script for script in scripts}
        self._people = scripts[0].people
        self._turns = sum(len(script.plays) for script in scripts)
        self._made: set[tuple[int, int]] = set()
        self._sockets: dict[int, socket.socket] = {}
        self._stopping = Event()
        self._streams: list[int] = []
        self._wrong: list[dict[str, Any]] = []

    def follow(self, seat: int, share_done: Callable[[], float]) -> None:
        """Play that seat in every game, at a pace that makes the games last as long as the run."""
        browser = Browser(self._port)
        while not self._stopping.wait(0.5):
            told: dict[int, int] = {}
            for event in self._events(seat):
                if event["type"] == "closed":
                    self._wrong.append(event)
                if event["type"] != "turn":
                    continue
                script, step = self._scripts[event["game"]], event["step"]
                if step % 2 != seat or not told.get(script.game_id, -1) < step < len(script.plays):
                    self._wrong.append(event)
                    continue
                told[script.game_id] = step
                while len(self._made) > share_done() * self._turns:
                    if self._stopping.wait(0.1):
                        return
                if self._ledger.make(browser, replace(script, step=step).next_move()):
                    self._made.add((script.game_id, step))

    def wait_for_the_end(self) -> None:
        made, made_at = len(self._made), time.monotonic()
        while made < self._turns and time.monotonic() < made_at + _PATIENCE_SECONDS:
            time.sleep(0.1)
            if len(self._made) > made:
                made, made_at = len(self._made), time.monotonic()

    def stop(self) -> None:
        self._stopping.set()
        for stream in list(self._sockets.values()):
            with suppress(OSError):
                stream.shutdown(socket.SHUT_RDWR)

    def audit(self) -> dict[str, int]:
        """A turn is wrong if it is the other player's, or if one stream has told it before."""
        for event in self._wrong[:10]:
            print(f"A wrong event: {event}")
        return {
            "streams_opened": len(self._streams),
            "turns_told": len(self._made),
            "turns_never_told": self._turns - len(self._made),
            "events_wrong": len(self._wrong),
        }

    def _events(self, seat: int) -> Iterator[dict[str, Any]]:
        """Those of one stream, until it breaks."""
        request = Request("events", self._people[seat], "/api/v1/events")
        connection = HTTPConnection("127.0.0.1", self._port, timeout=_SILENCE_SECONDS)
        with closing(connection), suppress(OSError, HTTPException):
            connection.request("GET", request.path, headers=request.headers)
            self._sockets[seat] = connection.sock
            if (response := connection.getresponse()).status != 200:
                if response.status not in (429, 503):
                    self._wrong.append({"status": response.status})
                return
            self._streams.append(seat)
            for line in response:
                if self._stopping.is_set():
                    return
                if line.startswith(b"data:") and line.endswith(b"\n"):
                    yield json.loads(line[5:])
