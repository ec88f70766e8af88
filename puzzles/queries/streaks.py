"""Players' streaks at this moment, for any number of players in the same few queries."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, QuerySet

from core.prepared import prepared
from players.models import Outage, Player, Vacation, ZoneChange
from puzzles.models import Attempt, Puzzle, Record
from puzzles.queries.visitors import Visitor
from puzzles.rules.attempt import Result
from puzzles.rules.days import end_of
from puzzles.rules.languages import Language
from puzzles.rules.streaks import Dates, best_streak, current_streak

_EXCUSING_OUTAGE = timedelta(hours=6)


@dataclass(frozen=True, slots=True)
class Streak:
    today: date
    won: Dates
    due: Dates  # neither excused nor still to be won
    at_stake: bool  # whether the streak ends at midnight unless the player acts

    @property
    def current(self) -> int:
        return current_streak(self.today, self.won, self.due)

    def on(self, day: date) -> int:
        """As it stood after the puzzle of `day`."""
        return current_streak(day, self.won, self.due)

    @property
    def best(self) -> int:
        return best_streak(self.today, self.won, self.due)


def streak_of(language: Language, player: Player, now: datetime, until: date = date.max) -> Streak:
    return streaks_of(language, [player], now, until)[player.pk]


def streak_of_visitor(language: Language, visitor: Visitor, now: datetime) -> Streak:
    """A guest's is what a new account would have on taking over their attempts."""
    if visitor.player:
        return streak_of(language, visitor.player, now)
    today = visitor.today(now)
    ended = dict(visitor.ended(language, now).values_list("date", "result"))
    begun = set(visitor.attempts.of(language).open().values_list("date", flat=True))
    won = Dates.of(day for day, result in ended.items() if result == Result.WON)
    required = _on_time(language) - Dates.of(_down_dates(Outage.objects.ever(), visitor.zone, []))
    due = required - Dates.of((begun | {today}) - ended.keys())
    return Streak(today, won, due, at_stake=False)  # There is nowhere to remind a guest.


def streaks_of(
    language: Language, players: Collection[Player], now: datetime, until: date = date.max
) -> dict[int, Streak]:
    """`until` is the viewer's date, after which a player further east has no results yet."""
    ids = [player.pk for player in players]
    todays = {player.pk: min(player.today(now), until) for player in players}
    on_time = _on_time(language)
    wins = {record.player_id: record.won for record in _records(language, ids)}
    down_times = Outage.objects.ever()

    held: dict[int | None, set[date]] = defaultdict(set)
    lost: dict[int | None, set[date]] = defaultdict(set)
    for attempt in _open_attempts(language, ids):
        (lost if attempt.is_overdue(now, down_times) else held)[attempt.player_id].add(attempt.date)
    for player_id, day in _losses(language, ids, set(todays.values())):
        lost[player_id].add(day)

    moves, jumped = _moves(language, ids)
    away = _vacation_dates(language, ids)
    down_dates: dict[object, set[date]] = {}
    streaks = {}
    for player in players:
        today, own_moves = todays[player.pk], moves[player.pk]
        zones = (player.time_zone, *(move.pk for move in own_moves))
        if zones not in down_dates:
            down_dates[zones] = _down_dates(down_times, player.zone, own_moves)
        required = on_time - Dates.of(down_dates[zones] | jumped[player.pk] | away[player.pk])
        pending = held[player.pk] | ({today} - lost[player.pk])
        won = wins.get(player.pk, Dates())
        untouched = today not in won and today not in lost[player.pk] | held[player.pk]
        unfinished = any(day < today and day in required for day in held[player.pk])
        at_stake = unfinished or (untouched and today in required)
        streaks[player.pk] = Streak(today, won, required - Dates.of(pending), at_stake)
    return streaks


@prepared
def _records(language: Language, ids: list[int]) -> QuerySet[Record]:
    records = Record.objects.filter(player__in=ids, language=language.code)
    return records.only("player", "last_won", "won_bits")


@prepared
def _open_attempts(language: Language, ids: list[int]) -> QuerySet[Attempt]:
    attempts = Attempt.objects.of(language).filter(player__in=ids).open()
    return attempts.only("player", "date", "result", "started_at", "expires_at")


@prepared
def _losses(language: Language, ids: list[int], days: set[date]) -> QuerySet[Attempt, Any]:
    attempts = Attempt.objects.of(language).filter(player__in=ids, counts=True)
    return attempts.filter(result=Result.LOST.value, date__in=days).values_list("player", "date")


@prepared
def _dates_on_time(language: Language) -> QuerySet[Puzzle, date | None]:
    return Puzzle.objects.of(language).on_time().values_list("date", flat=True)


def _on_time(language: Language) -> Dates:
    return Dates.of(day for day in _dates_on_time(language) if day)


@prepared
def _zone_changes(language: Language, ids: list[int]) -> QuerySet[Any]:
    begun = Attempt.objects.of(language).filter(
        player=OuterRef("player"), date=OuterRef("date_before"), counts=True
    )
    return ZoneChange.objects.filter(player__in=ids).annotate(begun=Exists(begun))


def _moves(
    language: Language, ids: list[int]
) -> tuple[dict[int, list[ZoneChange]], dict[int, set[date]]]:
    """Each player's changes of time zone, and the dates that those changes took from them."""
    moves: dict[int, list[ZoneChange]] = defaultdict(list)
    jumped: dict[int, set[date]] = defaultdict(set)
    for move in _zone_changes(language, ids):
        moves[move.player_id].append(move)
        # A date that was already begun was not jumped over, or moving would undo a loss.
        jumped[move.player_id].update(move.skipped_dates[1 if move.begun else 0 :])
    return moves, jumped


@prepared
def _vacations(language: Language, ids: list[int]) -> QuerySet[Any]:
    begun = Attempt.objects.of(language).filter(
        player=OuterRef("player"),
        date=OuterRef("first_day"),
        started_at__lt=OuterRef("began"),
        counts=True,
    )
    return Vacation.objects.filter(player__in=ids).annotate(begun=Exists(begun))


def _vacation_dates(language: Language, ids: list[int]) -> dict[int, set[date]]:
    away: dict[int, set[date]] = defaultdict(set)
    for vacation in _vacations(language, ids):
        # A date that was already begun is not excused, or a vacation would undo a loss.
        away[vacation.player_id].update(vacation.days[1 if vacation.begun else 0 :])
    return away


def _down_dates(
    down_times: Sequence[Outage], zone_now: ZoneInfo, moves: Sequence[ZoneChange]
) -> set[date]:
    """The dates that lost too many hours to outages, in the zone where the player lived then."""
    seconds: Counter[date] = Counter()
    for outage in down_times:
        later = (ZoneInfo(move.zone_before) for move in moves if move.at > outage.began)
        zone = next(later, zone_now)
        moment = outage.began
        while moment < outage.ended:
            day = moment.astimezone(zone).date()
            until = min(end_of(day, zone), outage.ended)
            seconds[day] += int((until - moment).total_seconds())
            moment = until
    return {day for day, down in seconds.items() if down > _EXCUSING_OUTAGE.total_seconds()}
