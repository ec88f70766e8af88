"""Who is away when, and how many days they have left."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime

from django.db.models import QuerySet

from core.prepared import prepared
from players.models import Player, Vacation

DAYS_A_YEAR = 21


def spans(player_ids: Collection[int], since: datetime) -> dict[int, list[Vacation]]:
    """The vacations that end after `since`, earliest first, of those who have any."""
    found = defaultdict(list)
    for vacation in _ending_after(list(player_ids), since):
        found[vacation.player_id].append(vacation)
    return dict(found)


@prepared
def _ending_after(player_ids: list[int], since: datetime) -> QuerySet[Vacation]:
    return Vacation.objects.filter(player__in=player_ids, ended__gt=since)


def away_until(player_ids: Collection[int], now: datetime) -> dict[int, datetime]:
    """When each of those who are away now is back."""
    returns = {}
    for player_id, vacations in spans(player_ids, now).items():
        back = now
        for vacation in vacations:
            if vacation.began <= back:
                back = returns[player_id] = vacation.ended
    return returns


def days_left(player: Player, year: int) -> int:
    return DAYS_A_YEAR - sum(day.year == year for day in days_taken(player))


def last_bookable_day(today: date) -> date:
    return date(today.year + 1, 12, 31)


def days_taken(player: Player) -> set[date]:
    """The days taken or booked."""
    return {day for vacation in Vacation.objects.filter(player=player) for day in vacation.days}
