"""Finds the broker soon after its return, and queues the work that was asked for meanwhile."""

import time
from collections.abc import Callable
from typing import Any

import kombu
from celery import Celery, bootsteps

from core.queueing import send

_TRY_EVERY_SECONDS = 1
_TELL_EVERY_SECONDS = 60
# Each finds in the database all that its queue may have lost.
_CATCH_UP = {"slow": "games.tasks.resume_thinking", "notices": "players.tasks.send_notices"}


class EagerConnection(kombu.Connection):  # type: ignore[misc]
    """Celery would wait longer after each failure, up to half a minute, and has no setting."""

    def ensure_connection(
        self, errback: Callable[[Exception, float], None] | None = None, *args: Any, **kwargs: Any
    ) -> Any:
        tell_at = 0.0

        def tell(error: Exception, interval: float) -> None:
            nonlocal tell_at
            if errback and time.monotonic() >= tell_at:
                tell_at = time.monotonic() + _TELL_EVERY_SECONDS
                errback(error, interval)

        pauses = {"interval_start": _TRY_EVERY_SECONDS, "interval_step": 0}
        return super().ensure_connection(tell, *args, **pauses | kwargs)


def catch_up(app: Celery, queue: str) -> None:
    """For the sweeps, that is all of them, as when beat starts."""
    if queue in _CATCH_UP:
        send(_CATCH_UP[queue])
        return
    for entry in app.conf.beat_schedule.values():
        if app.amqp.router.route(dict(entry["options"]), entry["task"])["queue"].name == queue:
            send(entry["task"])


def catch_up_on_connecting(app: Celery, queue: str) -> None:
    """A first connection counts too, since the worker before this one may have held a task."""

    class CatchUp(bootsteps.StartStopStep):  # type: ignore[misc]
        requires = ("celery.worker.consumer.tasks:Tasks",)
        is_wanted = queue in _CATCH_UP  # Beat sends a new site's sweeps.

        def start(self, consumer: object) -> None:
            if self.is_wanted:
                catch_up(app, queue)
            self.is_wanted = True

    app.steps["consumer"].add(CatchUp)
