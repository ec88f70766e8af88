"""Which time zone a player lives in."""

from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from players.models import Player, ZoneChange

# Sent with `player`, who is locked, and `now`, for the apps above whose deadlines follow the zone.
moved = Signal()


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


@transaction.atomic
def change_time_zone(player: Player, name: str) -> None:
    """Move `player` to the zone `name`, neither repeating a date nor losing one to the streak."""
    Player.objects.lock(player.pk)
    player.refresh_from_db(fields=["time_zone", "earliest_date"])
    if name == player.time_zone:
        return
    now = timezone.now()
    change = ZoneChange(
        player=player, at=now, zone_before=player.zone.key, date_before=player.today(now)
    )
    player.time_zone, player.earliest_date = name, change.date_before
    player.save(update_fields=["time_zone", "earliest_date"])
    change.date_after = player.today(now)
    change.save()
    moved.send(ZoneChange, player=player, now=now)
