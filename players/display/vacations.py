"""A player's own vacations, as Settings shows them."""

from dataclasses import dataclass
from datetime import date, datetime

from players.models import Player, Vacation
from players.queries import vacations


@dataclass(frozen=True)
class Plan:
    today: date
    days_left: dict[int, int]  # by year
    running: Vacation | None
    coming: list[Vacation]
    back_at: datetime | None  # after the running vacation and any that adjoin it


def plan_of(player: Player, now: datetime) -> Plan:
    today = player.today(now)
    booked = vacations.spans([player.pk], now).get(player.pk, [])
    years = range(today.year, vacations.last_bookable_day(today).year + 1)
    return Plan(
        today=today,
        days_left={year: vacations.days_left(player, year) for year in years},
        running=next((one for one in booked if one.began <= now), None),
        coming=[one for one in booked if one.began > now],
        back_at=vacations.away_until([player.pk], now).get(player.pk),
    )
