"""Players' streaks at this moment, for any number of players in the same few queries."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef

from players.models import Outage, Player, ZoneChange
from puzzles.models import Attempt, Puzzle, Record
from puzzles.rules.attempt import Result
from puzzles.rules.days import end_of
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

    @property
    def best(self) -> int:
        return best_streak(self.today, self.won, self.due)


def streak_of(player: Player, now: datetime) -> Streak:
    return streaks_of([player], now)[player.pk]


def streaks_of(players: Collection[Player], now: datetime) -> dict[int, Streak]:
    ids = [player.pk for player in players]
    todays = {player.pk: player.today(now) for player in players}
    on_time = Dates.of(
        day for day in Puzzle.objects.on_time().values_list("date", flat=True) if day
    )
    records = Record.objects.filter(player__in=ids).only("last_won", "won_bits")
    wins = {record.pk: record.won for record in records}
    recorded = list(Outage.objects.all())

    held: dict[int | None, set[date]] = defaultdict(set)
    lost: dict[int | None, set[date]] = defaultdict(set)
    attempts = Attempt.objects.filter(player__in=ids, counts=True)
    for attempt in attempts.open().only("player", "date", "result", "started_at", "expires_at"):
        (lost if attempt.is_overdue(now, recorded) else held)[attempt.player_id].add(attempt.date)
    losses = attempts.filter(result=Result.LOST.value, date__in=set(todays.values()))
    for player_id, day in losses.values_list("player", "date"):
        lost[player_id].add(day)

    moves, jumped = _moves(ids)
    down_dates: dict[object, set[date]] = {}
    streaks = {}
    for player in players:
        today, own_moves = todays[player.pk], moves[player.pk]
        zones = (player.time_zone, *(move.pk for move in own_moves))
        if zones not in down_dates:
            down_dates[zones] = _down_dates(recorded, player.zone, own_moves)
        required = on_time - Dates.of(down_dates[zones] | jumped[player.pk])
        pending = held[player.pk] | ({today} - lost[player.pk])
        won = wins.get(player.pk, Dates())
        untouched = today not in won and today not in lost[player.pk] | held[player.pk]
        unfinished = any(day < today and day in required for day in held[player.pk])
        at_stake = unfinished or (untouched and today in required)
        streaks[player.pk] = Streak(today, won, required - Dates.of(pending), at_stake)
    return streaks


def _moves(ids: list[int]) -> tuple[dict[int, list[ZoneChange]], dict[int, set[date]]]:
    """Each player's changes of time zone, and the dates that those changes took from them."""
    begun = Attempt.objects.filter(
        player=OuterRef("player"), date=OuterRef("date_before"), counts=True
    )
    moves: dict[int, list[ZoneChange]] = defaultdict(list)
    jumped: dict[int, set[date]] = defaultdict(set)
    for move in ZoneChange.objects.filter(player__in=ids).annotate(begun=Exists(begun)):
        moves[move.player_id].append(move)
        # A date that was already begun was not jumped over, or moving would undo a loss.
        jumped[move.player_id].update(move.skipped_dates[1 if move.begun else 0 :])
    return moves, jumped


def _down_dates(
    recorded: Sequence[Outage], zone_now: ZoneInfo, moves: Sequence[ZoneChange]
) -> set[date]:
    """The dates that lost too many hours to outages, in the zone where the player lived then."""
    seconds: Counter[date] = Counter()
    for outage in recorded:
        later = (ZoneInfo(move.zone_before) for move in moves if move.at > outage.began)
        zone = next(later, zone_now)
        moment = outage.began
        while moment < outage.ended:
            day = moment.astimezone(zone).date()
            until = min(end_of(day, zone), outage.ended)
            seconds[day] += int((until - moment).total_seconds())
            moment = until
    return {day for day, down in seconds.items() if down > _EXCUSING_OUTAGE.total_seconds()}
