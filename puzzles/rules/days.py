"""When a calendar date ends, and the time to finish its puzzle."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

# A date begins first in Kiribati, and ends last on Baker Island.
FIRST_ZONE = timezone(timedelta(hours=14))
LAST_ZONE = timezone(timedelta(hours=-12))


def end_of(day: date, zone: tzinfo) -> datetime:
    """The midnight after `day`. It is in UTC, as times of one zone subtract by the wall clock."""
    return datetime.combine(day + timedelta(1), time(), zone).astimezone(UTC)


def deadline_for(day: date, zone: tzinfo) -> datetime:
    """An attempt that was begun on `day` may be finished until the end of the next."""
    return end_of(day + timedelta(1), zone)
