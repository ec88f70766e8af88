"""Sends requests over one kept connection, adding as little time of its own as it can."""

from http.client import HTTPConnection, HTTPException
from typing import NamedTuple

from benchmarks.large_site.tables import Request


class Reply(NamedTuple):
    status: int  # 0 if none came
    game_step: int | None = None


class Browser:
    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def send(self, request: Request) -> Reply:
        body = request.body.encode() if request.body else None
        try:
            self._connection.request(request.method, request.path, body, request.headers)
            response = self._connection.getresponse()
            response.read()
        except (OSError, HTTPException):
            self._connection.close()
            return Reply(0)
        if response.getheader("HX-Redirect"):
            return Reply(302)
        step = response.getheader("Game-Step")
        return Reply(response.status, int(step) if step else None)
