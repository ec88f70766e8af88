from dataclasses import dataclass
from datetime import datetime

from django.core.cache import cache

from players.queries.workers import Pulse, pulses
from players.services import sending
from puzzles.services.publishing import languages_with_a_gap
from wordsite.backups.saving import last_saved
from wordsite.database.troubles import Trouble
from wordsite.health import storage
from wordsite.health.queues import Queue, queues


@dataclass(frozen=True)
class State:
    """How the site stands. It holds counts and moments, and nothing about any one player."""

    at: datetime
    trouble: Trouble | None  # why the database cannot be written to
    workers: dict[str, Pulse]
    queues: list[Queue]
    unsent: dict[sending.Channel, sending.Failures]
    puzzle_missing_in: list[str]
    last_backup: datetime | None
    disk: storage.Disk
    database_size: int


def read_state(now: datetime) -> State:
    return State(
        at=now,
        # Not the web's heartbeat: written by a command, that would hide an outage.
        trouble=storage.trouble_writing(lambda: cache.set("can-write", now, 60)),
        workers=pulses(now),
        queues=queues(now),
        unsent={channel: sending.failures(channel, now) for channel in sending.CHANNELS},
        puzzle_missing_in=languages_with_a_gap(now),
        last_backup=last_saved(),
        disk=storage.disk(),
        database_size=storage.database_size(),
    )
