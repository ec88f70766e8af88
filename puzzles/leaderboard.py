"""Tables of friends or of a group, as one viewer may see them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum, auto

from players.models import Outage, Player
from puzzles.models import Attempt, Record
from puzzles.records import SUMS, Totals
from puzzles.rules.attempt import Result
from puzzles.rules.scoring import TROPHY_SCORE, Award, award_for
from puzzles.screen import Word
from puzzles.streaks import streaks_of


class Period(StrEnum):
    DAY = auto()
    WEEK = auto()
    MONTH = auto()
    ALL = auto()


class Status(StrEnum):
    """In the order in which rows are listed. Only the first has a rank."""

    RANKED = auto()
    PLAYING = auto()
    UNRANKED = auto()
    ABSENT = auto()


@dataclass(frozen=True, slots=True)
class Row:
    player: Player
    status: Status
    streak: int
    totals: Totals
    rank: int | None = None
    # Only in a day's table:
    as_guest: bool = False
    words: tuple[Word, ...] = ()

    @property
    def award(self) -> Award | None:
        return (
            award_for(self.totals.points) if self.totals.wins == self.totals.played == 1 else None
        )


@dataclass(frozen=True, slots=True)
class DayTable:
    rows: list[Row]
    shows_words: bool


def day_table(viewer: Player, players: Sequence[Player], day: date, now: datetime) -> DayTable:
    """One date, which must have come for the viewer. Words appear once they know the answer."""
    if day > viewer.today(now):
        raise ValueError("That date has not come for the viewer.")
    found = Attempt.objects.filter(player__in={viewer.pk, *(p.pk for p in players)}, date=day)
    attempts = {attempt.player_id: attempt for attempt in found}
    show_words = viewer.pk in attempts and attempts[viewer.pk].answer_known
    recorded = list(Outage.objects.all())
    streaks = streaks_of(players, now)

    def row(player: Player) -> Row:
        attempt, streak = attempts.get(player.pk), streaks[player.pk].current
        if not attempt or not attempt.counts:
            return Row(player, Status.ABSENT, streak, Totals())
        if attempt.unranked:
            return Row(player, Status.UNRANKED, streak, Totals())
        as_guest = attempt.played_as_guest
        if attempt.result == Result.PLAYING and not attempt.is_overdue(now, recorded):
            return Row(player, Status.PLAYING, streak, Totals(), as_guest=as_guest)
        words = tuple(map(Word, attempt.words.split())) if show_words else ()
        return Row(player, Status.RANKED, streak, _totals(attempt), None, as_guest, words)

    return DayTable(_ranked([row(player) for player in players]), show_words)


def period_table(
    viewer: Player, players: Sequence[Player], period: Period, now: datetime
) -> list[Row]:
    """Sums up to the viewer's date, so that a friend further east is not a day ahead."""
    today, ids = viewer.today(now), [player.pk for player in players]
    first = _first_date(period, today)
    theirs = Attempt.objects.filter(player__in=ids)
    by_player = theirs.ranked().values("player").annotate(**SUMS)
    if period is Period.ALL:
        records = Record.objects.filter(player__in=ids).values("player", *SUMS)
        totals = {row["player"]: Totals.of(row) for row in records}
        for ahead in by_player.filter(date__gt=today):
            totals[ahead["player"]] -= Totals.of(ahead)
    else:
        totals = {r["player"]: Totals.of(r) for r in by_player.filter(date__range=(first, today))}

    recorded = list(Outage.objects.all())
    playing = set()
    for attempt in theirs.open().filter(unranked=False):
        if not first <= attempt.date <= today:
            continue
        if attempt.is_overdue(now, recorded):
            so_far = totals.get(attempt.player_id, Totals())
            totals[attempt.player_id] = so_far + _totals(attempt)
        else:
            playing.add(attempt.player_id)
    streaks = streaks_of(players, now)

    def row(player: Player) -> Row:
        sums = totals.get(player.pk, Totals())
        idle = Status.PLAYING if player.pk in playing else Status.ABSENT
        return Row(player, Status.RANKED if sums.played else idle, streaks[player.pk].current, sums)

    return _ranked([row(player) for player in players])


def _first_date(period: Period, today: date) -> date:
    return {
        Period.DAY: today,
        Period.WEEK: today - timedelta(today.weekday()),
        Period.MONTH: today.replace(day=1),
        Period.ALL: date.min,
    }[period]


def _totals(attempt: Attempt) -> Totals:
    return Totals(
        played=1,
        wins=int(attempt.result == Result.WON),
        points=attempt.score,
        trophies=int(attempt.score >= TROPHY_SCORE),
        gold=attempt.golds,
        silver=attempt.silvers,
        bronze=attempt.bronzes,
        duck=attempt.ducks,
        guest_plays=int(attempt.played_as_guest),
    )


def _ranked(rows: list[Row]) -> list[Row]:
    """Sorted, with equal scores sharing a rank: 1, 1, 3."""
    order = list(Status)
    rows.sort(key=lambda r: (order.index(r.status), -r.totals.points, r.player.name.casefold()))
    ranks: dict[int, int] = {}
    return [
        replace(row, rank=ranks.setdefault(row.totals.points, place))
        if row.status is Status.RANKED
        else row
        for place, row in enumerate(rows, start=1)
    ]
