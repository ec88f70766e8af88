"""Declares Celery tasks, and queues them in a way that survives a dead broker."""

import logging
from collections.abc import Callable
from threading import Timer
from typing import ParamSpec, cast

from celery import current_app, shared_task
from django.conf import settings
from django.db import transaction

_log = logging.getLogger(__name__)
_P = ParamSpec("_P")
_gathering: dict[str, Timer] = {}


def task(function: Callable[_P, None]) -> Callable[_P, None]:
    """`function` as a Celery task named by its dotted path. Calling it runs it in place."""
    return cast(Callable[_P, None], shared_task(function))


def enqueue(name: str, *arguments: int | str) -> None:
    """Queue the task `name` once this transaction commits.

    That is only a way to get it done sooner: a sweep must find the same work in the database,
    because a broker that is down is logged and otherwise ignored.
    """
    transaction.on_commit(lambda: send(name, *arguments))


def enqueue_soon(name: str) -> None:
    """Like `enqueue`, for a sweep: the commits of the next moment share one message.

    A thread sends it, so the request waits for no broker, and a busy site wakes the worker a few
    times a second instead of once for each move.
    """
    if settings.TASK_GATHER_SECONDS:
        transaction.on_commit(lambda: _gather(name))
    else:
        enqueue(name)


def _gather(name: str) -> None:
    def release() -> None:
        del _gathering[name]  # First, so that a commit which this run may miss starts another.
        send(name)

    timer = Timer(settings.TASK_GATHER_SECONDS, release)
    if _gathering.setdefault(name, timer) is timer:
        timer.start()


def send(name: str, *arguments: int | str) -> None:
    """Queue the task at once, without touching the database."""
    try:
        current_app.signature(name, arguments).apply_async(retry=False)
    except Exception as error:
        _log.warning("%s was not queued, and waits for the next sweep: %r", name, error)
