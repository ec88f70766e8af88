"""Knows when the site was down, so that the time costs nobody a game or a streak.

The site is up while a web process can write to the database. Workers alone do not count: they
would go on resigning players who have no way to move.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction

from players.models import Heartbeat, Outage

HEARTBEAT_EVERY = timedelta(seconds=15)
SHORTEST_OUTAGE = timedelta(minutes=10)


@transaction.atomic
def note_site_is_up(now: datetime) -> None:
    """Move the web heartbeat to `now`, recording the gap before it if that was an outage."""
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(
        part=Heartbeat.Part.WEB, defaults={"at": now}
    )
    if now - beat.at >= SHORTEST_OUTAGE:
        Outage.objects.create(began=beat.at, ended=now)
    if now > beat.at:
        beat.at = now
        beat.save()


def known_until(now: datetime) -> datetime:
    """The time up to which all outages are on record. A worker judges no deadline after it."""
    return min(now, _last(Heartbeat.Part.WEB) or now)


def since(moment: datetime) -> list[Outage]:
    """The outages that ended after `moment`, earliest first."""
    return list(Outage.objects.filter(ended__gt=moment))


def extend(deadline: datetime, counted_from: datetime, outages: Iterable[Outage]) -> datetime:
    """`deadline`, put off by the down time between `counted_from` and itself."""
    for outage in outages:
        if outage.ended > counted_from and outage.began < deadline:
            deadline += outage.ended - max(outage.began, counted_from)
    return deadline


def note_sweep_finished(now: datetime) -> None:
    Heartbeat.objects.update_or_create(part=Heartbeat.Part.SWEEP, defaults={"at": now})


def last_sweep() -> datetime | None:
    return _last(Heartbeat.Part.SWEEP)


def _last(part: Heartbeat.Part) -> datetime | None:
    return Heartbeat.objects.filter(part=part).values_list("at", flat=True).first()
