"""Declares Celery tasks, and queues them in a way that survives a dead broker."""

import logging
from collections.abc import Callable
from typing import ParamSpec, cast

from celery import current_app, shared_task
from django.db import transaction

_log = logging.getLogger(__name__)
_P = ParamSpec("_P")


def task(function: Callable[_P, None]) -> Callable[_P, None]:
    """`function` as a Celery task named by its dotted path. Calling it runs it in place."""
    return cast(Callable[_P, None], shared_task(function))


def enqueue(name: str, *arguments: int | str) -> None:
    """Queue the task `name` once this transaction commits.

    That is only a way to get it done sooner: a sweep must find the same work in the database,
    because a broker that is down is logged and otherwise ignored.
    """

    def send() -> None:
        try:
            current_app.signature(name, arguments).apply_async(retry=False)
        except Exception as error:
            _log.warning("%s was not queued, and waits for the next sweep: %r", name, error)

    transaction.on_commit(send)
