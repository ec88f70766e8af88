"""Wordif's results and leaderboards. A token cannot play, so nothing here takes a step."""

import datetime
from typing import Annotated

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router
from pydantic import Field

from core.api.paging import Cursor, Page, Paging
from core.api.shapes import Filters, Reply, one_of
from players.api.people import GROUP, Person, circle_in
from players.http.requests import player_of
from puzzles import models
from puzzles.display import leaderboard
from puzzles.display.leaderboard import Period, Status
from puzzles.rules import attempt
from puzzles.rules.languages import LANGUAGES
from puzzles.services.attempts import expire_overdue

router = Router(tags=["Wordif"])

_Language = Annotated[str, Field(pattern=f"^({'|'.join(LANGUAGES)})$")]


class Totals(Reply):
    played: int
    wins: int
    points: int
    trophies: int
    gold: int
    silver: int
    bronze: int
    duck: int


class WordifCareer(Reply):
    language: str
    totals: Totals
    best: int
    average: int
    streak: int
    best_streak: int


class Attempt(Reply):
    date: datetime.date
    language: str
    outcome: str = one_of(attempt.Result)
    score: int
    """0 unless it was won."""
    counts: bool
    """False for one from the archive."""
    words: list[str]
    """Those that I played."""
    answer: str | None
    """Null until I have found or revealed it."""


class WordifStanding(Reply):
    rank: int | None
    player: Person
    status: Status
    streak: int
    totals: Totals
    words: list[str]
    """Only on a day's table, and only once I know that day's answer."""


class AttemptFilters(Paging):
    language: _Language | None = None
    """Such as `en`. Without it, all."""


class TableFilters(Filters):
    cursor: Cursor = ""
    """The `next` of the page before."""
    language: _Language = "en"
    period: Period = Period.DAY
    date: datetime.date | None = None
    """For a day's table. Without it, my today."""
    group: int | None = GROUP


@router.get("/wordif/results", response=Page[Attempt], summary="My Wordif results")
def wordif_results(request: HttpRequest, filters: Query[AttemptFilters]) -> Page[Attempt]:
    """The latest begun first. Wordif cannot be played by token."""
    player = player_of(request)
    expire_overdue(player, timezone.now())
    own = models.Attempt.objects.standing().filter(player=player).select_related("puzzle")
    if filters.language:
        own = own.of(LANGUAGES[filters.language])
    page, after = filters.of_rows(own, "-pk")
    return Page[Attempt](items=[_attempt(one) for one in page], next=after)


@router.get("/leaderboards/wordif", response=Page[WordifStanding], summary="Wordif leaderboard")
def wordif_leaderboard(request: HttpRequest, filters: Query[TableFilters]) -> Page[WordifStanding]:
    """Me and my friends, or one of my groups."""
    viewer, now, number = player_of(request), timezone.now(), max(1, int(filters.cursor or 1))
    asked = LANGUAGES[filters.language], viewer, circle_in(viewer, filters.group)
    if filters.period is Period.DAY:
        table = leaderboard.day_table(*asked, filters.date or viewer.today(now), now, number)
    else:
        table = leaderboard.period_table(*asked, filters.period, now, number)
    # A page shows the last in place of one beyond it, and the viewer's own row on each.
    rows = [row for row in table.rows if table.page == number and not row.elsewhere]
    after = str(number + 1) if number < table.pages else None
    return Page[WordifStanding](items=[_standing(row) for row in rows], next=after)


def _attempt(one: models.Attempt) -> Attempt:
    return Attempt(
        date=one.date,
        language=one.language,
        outcome=one.result,
        score=one.score,
        counts=one.counts,
        words=one.words.split(),
        answer=one.puzzle.answer if one.answer_known else None,
    )


def _standing(row: leaderboard.Row) -> WordifStanding:
    return WordifStanding(
        rank=row.rank,
        player=Person.of(row.player),
        status=row.status,
        streak=row.streak,
        totals=row.totals,
        words=[word.text for word in row.words],
    )
