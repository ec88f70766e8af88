"""Players and games by day, in UTC. Days that are over are counted once a day, and kept."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db import connection
from django.db.models import Count, DateField, F, QuerySet
from django.db.models.functions import Cast

from games.models import Game, Move
from players.models import Player
from puzzles.models import Attempt, Puzzle

DAYS = 30
_KEPT = "activity-by-day"


class Day(NamedTuple):
    players: int  # accounts that took a turn, or began the day's Wordif
    newcomers: int
    games: int
    attempts: int  # at the day's Wordif, guests' too


def by_day(now: datetime) -> dict[date, Day]:
    """Oldest first, and today last."""
    days = _days_to(now)
    kept = {day: Day(*counts) for day, counts in cache.get(_KEPT, {}).items()}
    first = next(index for index, day in enumerate(days) if day not in kept or day == days[-1])
    return {day: kept[day] for day in days[:first]} | _count(days[first:])


def keep_past_days(now: datetime) -> None:
    """Counts them all anew, as a restore may have changed any."""
    counted = _count(_days_to(now)[:-1])
    cache.set(_KEPT, {day: tuple(counts) for day, counts in counted.items()}, None)


def _days_to(now: datetime) -> list[date]:
    return [now.astimezone(UTC).date() - timedelta(ago) for ago in reversed(range(DAYS))]


def _count(days: list[date]) -> dict[date, Day]:
    since = datetime.combine(days[0], time(), UTC)
    # Neither moves nor attempts are indexed by time, so they are found by game and by puzzle.
    puzzles = Puzzle.objects.filter(date__gte=days[0] - timedelta(1))
    attempts = Attempt.objects.filter(puzzle__in=puzzles, counts=True, started_at__gte=since)
    turns = Move.objects.filter(
        game__in=Game.objects.filter(moved_at__gte=since),
        made_at__gte=since,
        kind__in=Move.TURNS,
        game__seats__number=F("seat"),
        game__seats__player__bot_level=None,
    )
    at_wordfeud = turns.order_by().values_list(_day("made_at"), "game__seats__player")
    at_wordif = attempts.exclude(player=None).values_list(_day("started_at"), "player")
    columns = [
        _distinct_by_day(at_wordfeud.union(at_wordif)),
        _rows_by_day(Player.objects.filter(bot_level=None), "date_joined", since),
        _rows_by_day(Game.objects.all(), "started_at", since),
        _rows_by_day(attempts, "started_at", since),
    ]
    return {day: Day(*(column.get(str(day), 0) for column in columns)) for day in days}


def _day(column: str) -> Cast:
    """`TruncDate` would have SQLite call Python for every row."""
    return Cast(column, DateField())


def _rows_by_day(rows: QuerySet[Any], column: str, since: datetime) -> dict[str, int]:
    dated = rows.filter(**{f"{column}__gte": since}).values_list(_day(column))
    return {str(day): count for day, count in dated.annotate(n=Count("*")).order_by()}


def _distinct_by_day(pairs: QuerySet[Any, Any]) -> dict[str, int]:
    """The ORM cannot group a union."""
    sql, parameters = pairs.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH pair (day, who) AS ({sql}) SELECT day, count(*) FROM pair GROUP BY day",
            parameters,
        )
        return {str(day): count for day, count in cursor.fetchall()}
