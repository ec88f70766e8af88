"""Which time zone a player or guest lives in."""

from functools import cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from players.models import Player, ZoneChange

_COOKIE = "tz"  # static/js/site.js sets it


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def browser_zone_name(request: HttpRequest) -> str:
    """The zone that the browser reports, or "" if it has reported none that we know."""
    name = unquote(request.COOKIES.get(_COOKIE, ""))
    return name if name and name in zone_names() else ""


def zone_of(request: HttpRequest) -> ZoneInfo:
    """The player's own zone, or for a guest the browser's."""
    if request.user.is_authenticated:
        return request.user.zone
    return ZoneInfo(browser_zone_name(request) or "UTC")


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
