"""Finds the streaks that will lapse at midnight."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction

from players.models import Notice, Player
from players.notices.outbox import notify_all
from players.time_zones import zone_names
from puzzles.models import Record
from puzzles.streaks import streaks_of

_REMINDER_HOUR = 20
# A streak outlives its last win only across excused dates. After this many, nobody is reminded.
_LONGEST_GAP = timedelta(days=14)
_BATCH = 500


def remind_of_streaks(now: datetime) -> None:
    """Look once each evening at every recent winner, and tell those who have yet to play."""
    local_times = {name: now.astimezone(ZoneInfo(name or "UTC")) for name in {"", *zone_names()}}
    evening = {name: at.date() for name, at in local_times.items() if at.hour >= _REMINDER_HOUR}
    for day in set(evening.values()):
        unchecked = Record.objects.filter(
            last_won__gte=day - _LONGEST_GAP,
            player__is_active=True,
            player__time_zone__in=[name for name in evening if evening[name] == day],
        ).exclude(checked_on__gte=day)
        while ids := list(unchecked.order_by("pk").values_list("pk", flat=True)[:_BATCH]):
            with transaction.atomic():
                # A player who moved west may still be a date ahead of their zone.
                players = [p for p in Player.objects.filter(pk__in=ids) if p.today(now) == day]
                notify_all(
                    Notice(player_id=pk, kind=Notice.Kind.STREAK, key=str(day))
                    for pk, streak in streaks_of(players, now).items()
                    if streak.at_stake and streak.current
                )
                Record.objects.filter(pk__in=ids).update(checked_on=day)
