"""A Celery worker for one queue, and what it does around each task."""

import logging
import time
import warnings
from typing import Any

from celery import Celery, Task, signals, states
from celery.worker import state
from django.db import Error, connection
from django.utils import timezone

from wordsite.backups.lock import is_restoring
from wordsite.database.troubles import Trouble, describe, trouble_in
from wordsite.processes import reconnecting
from wordsite.processes.shedding import Shedding

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 1
_HEARTBEAT_SECONDS = 20
_SILENCE_SECONDS = 15  # Beat sends each worker something every ten.


class PatientTask(Task):  # type: ignore[misc]
    """Waits out an outage or a restore and then runs, where the next sweep is a minute away."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.request.called_directly or self.request.is_eager:
            return super().__call__(*args, **kwargs)
        told = False
        while state.should_stop is None:
            try:
                if not is_restoring():
                    return self.run(*args, **kwargs)
            except Exception as error:
                if trouble_in(error) is not Trouble.UNREACHABLE:
                    raise
                if not told:
                    _log.warning("%s waits: %s", self.name, describe(error))
                told = True
                connection.close()
            time.sleep(_RETRY_SECONDS)
        return None


def work(app: Celery, queue: str) -> None:
    """Do that queue's tasks, until stopped or until a fresh process would take less memory."""
    # Celery's warning about root is for brokers that carry pickles; ours carries JSON.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    # It applies to no task of ours, but without it Celery warns whenever it loses the broker.
    app.conf.worker_cancel_long_running_tasks_on_connection_loss = True
    reconnecting.catch_up_on_connecting(app, queue)
    watch = _Watch(app, queue)
    signals.task_prerun.connect(watch.before)
    signals.task_postrun.connect(watch.after)
    alone = dict.fromkeys(["without_gossip", "without_mingle", "without_heartbeat"], True)
    app.Worker(pool_cls="solo", queues=[queue], quiet=True, **alone).start()


class _Watch:
    def __init__(self, app: Celery, queue: str) -> None:
        self._app, self._queue = app, queue
        self._shedding = Shedding()
        self._began = self._heartbeat_due = 0.0
        self._idle_since = time.monotonic()

    def before(self, **signal: Any) -> None:
        self._began = time.process_time()
        # A broker that was out of reach need not have broken the connection.
        if time.monotonic() - self._idle_since > _SILENCE_SECONDS:
            reconnecting.catch_up(self._app, self._queue)

    def after(self, task: Task, **signal: Any) -> None:
        self._shedding.note(task.name, time.process_time() - self._began)
        # The worker of the sweeps is judged by the sweep of games alone.
        if self._queue != "sweeps" and signal["state"] == states.SUCCESS:
            self._show_life()
        if task.name == "wordsite.tasks.idle" and self._shedding.is_due():
            state.should_stop = 0
        self._idle_since = time.monotonic()

    def _show_life(self) -> None:
        from players.services import outages  # Celery loads this file before the models.

        if time.monotonic() >= self._heartbeat_due:
            self._heartbeat_due = time.monotonic() + _HEARTBEAT_SECONDS
            try:
                outages.note_work_done(self._queue, timezone.now())
            except Error as error:
                _log.warning("The heartbeat was not written: %s", error)
