"""Keeps a long run of mail from looking like a worker that hangs."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import TypeVar

from django.utils import timezone

from players.models import Heartbeat
from players.services import outages

_T = TypeVar("_T")
_EVERY = timedelta(seconds=20)


def showing_life(messages: Iterable[_T]) -> Iterator[_T]:
    """`messages`, with the worker's heartbeat moved now and then as they are dealt with."""
    shown = timezone.now()
    for message in messages:
        yield message
        if (now := timezone.now()) - shown >= _EVERY:
            outages.note_work_done(Heartbeat.Part.NOTICES, now)
            shown = now
