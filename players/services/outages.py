"""Knows when the site was down, so that the time costs nobody a game or a streak.

The site is up while a web process can write to the database. Workers alone do not count: they
would go on resigning players who have no way to move.
"""

from datetime import datetime, timedelta

from django.db import transaction

from players.models import Heartbeat, Outage

HEARTBEAT_EVERY = timedelta(seconds=5)
LONGEST_HICCUP = timedelta(seconds=30)  # which not even live clocks stop for


@transaction.atomic
def note_site_is_up(now: datetime) -> None:
    """Move the web heartbeat to `now`, recording the gap before it if that was an outage."""
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(
        part=Heartbeat.Part.WEB, defaults={"at": now}
    )
    if now - beat.at > LONGEST_HICCUP:
        Outage.every.create(began=beat.at, ended=now)
    if now > beat.at:
        beat.at = now
        beat.save()


def known_until(now: datetime) -> datetime:
    """The time up to which all outages are on record. A worker judges no deadline after it."""
    beats = Heartbeat.objects.filter(part=Heartbeat.Part.WEB)
    return min(now, beats.values_list("at", flat=True).first() or now)


def note_work_done(part: str, now: datetime) -> None:
    """Move a worker's heartbeat, which says nothing of outages."""
    Heartbeat.objects.update_or_create(part=part, defaults={"at": now})
