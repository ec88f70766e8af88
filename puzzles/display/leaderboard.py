"""Tables of friends or of a group, as one viewer may see them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum, auto

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core.numbers import shared_ranks
from core.paging import page_of
from core.prepared import prepared
from core.refusals import Refused
from players.models import Outage, Player
from puzzles.display.screen import Word
from puzzles.display.statistics import Totals
from puzzles.models import Attempt, Record
from puzzles.models.record import SUMS
from puzzles.queries.streaks import streaks_of
from puzzles.rules.attempt import Result
from puzzles.rules.languages import Language
from puzzles.rules.scoring import TROPHY_SCORE, Award, award_for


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
    totals: Totals = field(default_factory=Totals)
    rank: int | None = None
    streak: int = 0
    elsewhere: bool = False  # the viewer's own, on a page where it does not belong
    # Only in a day's table:
    as_guest: bool = False
    words: tuple[Word, ...] = ()

    @property
    def award(self) -> Award | None:
        return (
            award_for(self.totals.points) if self.totals.wins == self.totals.played == 1 else None
        )


@dataclass(frozen=True, slots=True)
class Table:
    """One page of it."""

    rows: list[Row]
    page: int
    pages: int
    size: int  # how many rows the whole table has
    shows_words: bool = False


def day_table(
    language: Language,
    viewer: Player,
    players: Sequence[Player],
    day: date,
    now: datetime,
    page: int = 1,
) -> Table:
    """One date, which must have come for the viewer. Words appear once they know the answer."""
    if day > viewer.today(now):
        raise Refused(_("That day has not begun for you yet."), "day_not_begun")
    ids = {viewer.pk, *(player.pk for player in players)}
    attempts = {attempt.player_id: attempt for attempt in _attempts_on(language, ids, day)}
    show_words = viewer.pk in attempts and attempts[viewer.pk].answer_known
    down_times = Outage.objects.ever()

    def row(player: Player) -> Row:
        attempt = attempts.get(player.pk)
        if not attempt or not attempt.counts:
            return Row(player, Status.ABSENT)
        if attempt.unranked:
            return Row(player, Status.UNRANKED)
        as_guest = attempt.played_as_guest
        if attempt.result == Result.PLAYING and not attempt.is_overdue(now, down_times):
            return Row(player, Status.PLAYING, as_guest=as_guest)
        words = tuple(Word(language, text) for text in attempt.words.split()) if show_words else ()
        return Row(player, Status.RANKED, _totals(attempt), as_guest=as_guest, words=words)

    table = _paged(language, viewer, [row(player) for player in players], now, page)
    return replace(table, shows_words=show_words)


@prepared
def _attempts_on(language: Language, ids: set[int], day: date) -> QuerySet[Attempt]:
    return Attempt.objects.of(language).standing().filter(player__in=ids, date=day)


def period_table(
    language: Language,
    viewer: Player,
    players: Sequence[Player],
    period: Period,
    now: datetime,
    page: int = 1,
) -> Table:
    """Sums up to the viewer's date, so that a friend further east is not a day ahead."""
    today, ids = viewer.today(now), [player.pk for player in players]
    first = _first_date(period, today)
    theirs = Attempt.objects.of(language).filter(player__in=ids)
    by_player = theirs.ranked().values("player").annotate(**SUMS)
    if period is Period.ALL:
        records = Record.objects.filter(player__in=ids, language=language.code).values(
            "player", *SUMS
        )
        totals = {row["player"]: Totals.of(row) for row in records}
        for ahead in by_player.filter(date__gt=today):
            totals[ahead["player"]] -= Totals.of(ahead)
    else:
        totals = {r["player"]: Totals.of(r) for r in by_player.filter(date__range=(first, today))}

    down_times = Outage.objects.ever()
    playing = set()
    for attempt in theirs.open().filter(unranked=False):
        if not first <= attempt.date <= today:
            continue
        if attempt.is_overdue(now, down_times):
            so_far = totals.get(attempt.player_id, Totals())
            totals[attempt.player_id] = so_far + _totals(attempt)
        else:
            playing.add(attempt.player_id)

    def row(player: Player) -> Row:
        sums = totals.get(player.pk, Totals())
        idle = Status.PLAYING if player.pk in playing else Status.ABSENT
        return Row(player, Status.RANKED if sums.played else idle, sums)

    return _paged(language, viewer, [row(player) for player in players], now, page)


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


def _paged(
    language: Language, viewer: Player, rows: list[Row], now: datetime, number: int
) -> Table:
    """Equal scores share a rank: 1, 1, 3. Streaks are read only for the rows that are shown."""
    order = list(Status)
    rows.sort(key=lambda r: (order.index(r.status), -r.totals.points, r.player.name.casefold()))
    ranks = shared_ranks(row.totals.points for row in rows if row.status is Status.RANKED)
    page = page_of(rows, number, lambda row: row.player.pk == viewer.pk)
    streaks = streaks_of(language, [row.player for row in page.rows], now, viewer.today(now))
    shown = [
        replace(
            row,
            rank=ranks[row.totals.points] if row.status is Status.RANKED else None,
            streak=streaks[row.player.pk].current,
            elsewhere=row is page.elsewhere,
        )
        for row in page.rows
    ]
    return Table(shown, page.number, page.pages, len(rows))
