"""Counts the mail and push that could not be sent, for the host. It keeps nothing of whose."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.db import OperationalError, transaction
from django.utils import timezone

from core.cache import shared

Channel = Literal["mail", "push"]
CHANNELS: tuple[Channel, ...] = ("mail", "push")
_HOURS = 24
_NO_LIMIT = 2**30
_RUN_KEPT_SECONDS = 30 * 24 * 3600  # A quiet site may not try again for days.


@dataclass(frozen=True)
class Failures:
    in_a_day: int
    in_a_row: int  # since the last message that did go


def note_failure(channel: Channel) -> None:
    with suppress(OperationalError), transaction.atomic():
        shared.take(_hour_key(channel, timezone.now()), _NO_LIMIT, _HOURS * 3600)
        shared.take(_run_key(channel), _NO_LIMIT, _RUN_KEPT_SECONDS)


def note_success(channel: Channel) -> None:
    with suppress(OperationalError):
        if shared.taken(_run_key(channel)):  # Reading first spares most messages a write.
            shared.delete(_run_key(channel))


def failures(channel: Channel, now: datetime) -> Failures:
    hours = (_hour_key(channel, now - timedelta(hours=ago)) for ago in range(_HOURS))
    return Failures(shared.taken(*hours), shared.taken(_run_key(channel)))


def _hour_key(channel: Channel, moment: datetime) -> str:
    return f"unsent:{channel}:{moment:%Y%m%d%H}"


def _run_key(channel: Channel) -> str:
    return f"unsent:{channel}:in-a-row"
