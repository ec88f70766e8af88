"""Whether each of the site's workers is at work."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from players.models import Heartbeat

# Work that was queued before beat stopped still counts, and a stall must show within five minutes.
_STALLED_AFTER = timedelta(minutes=4, seconds=50)
_PARTS = {
    "sweeps": Heartbeat.Part.SWEEP,
    "notices": Heartbeat.Part.NOTICES,
    "slow": Heartbeat.Part.SLOW,
}


@dataclass(frozen=True)
class Pulse:
    at: datetime | None  # when the worker last finished something, if ever
    stalled: bool


def pulses(now: datetime) -> dict[str, Pulse]:
    """By the name of the worker's queue."""
    last = dict(Heartbeat.objects.values_list("part", "at"))
    return {
        queue: Pulse(last.get(part), part not in last or now - last[part] >= _STALLED_AFTER)
        for queue, part in _PARTS.items()
    }
