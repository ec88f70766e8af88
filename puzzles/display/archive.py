"""A month of a player's results, which is also the way to past puzzles."""

from calendar import Calendar, monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Min
from django.utils.dates import WEEKDAYS_ABBR

from puzzles.models import Puzzle
from puzzles.queries.streaks import Streak
from puzzles.queries.visitors import Visitor
from puzzles.rules.attempt import Result
from puzzles.rules.languages import Language
from puzzles.rules.scoring import Award, award_for


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    is_today: bool
    can_open: bool
    excused: bool
    result: str = ""  # empty if not begun
    score: int = 0
    archive: bool = False

    @property
    def award(self) -> Award | None:
        return award_for(self.score) if self.result == Result.WON else None


@dataclass(frozen=True, slots=True)
class Month:
    first: date
    weeks: list[list[Day | None]]
    earlier: date | None
    later: date | None

    @property
    def weekdays(self) -> list[str]:
        return [str(WEEKDAYS_ABBR[number]) for number in range(7)]


def month_of(language: Language, visitor: Visitor, first: date, streak: Streak) -> Month:
    today = streak.today
    last = first.replace(day=monthrange(first.year, first.month)[1])
    span = (first, min(last, today))
    playable = set(
        Puzzle.objects.of(language)
        .playable()
        .filter(date__range=span)
        .values_list("date", flat=True)
    )
    attempts = visitor.attempts.of(language).filter(date__range=span)
    played = {
        day: (result, score, not counts)
        for day, result, score, counts in attempts.values_list("date", "result", "score", "counts")
    }
    published = Puzzle.objects.of(language).filter(published_at__isnull=False)
    earlier = published.filter(date__lt=first).order_by("-date")
    # Before the player joined, or the language had its first puzzle, there was nothing to excuse.
    began = published.aggregate(first=Min("date", default=today))["first"]
    if player := visitor.player:
        joined = player.date_joined.astimezone(player.zone).date()
    else:
        joined = visitor.attempts.aggregate(first=Min("date", default=today))["first"]
        playable &= {today}  # The archive is for accounts.
    since = max(began, joined)

    def cell(day: date) -> Day:
        excused = since <= day < today and day not in streak.due and day not in played
        can_open = day in playable or day in played
        return Day(day, day == today, can_open, excused, *played.get(day, ("", 0, False)))

    return Month(
        first=first,
        weeks=[
            [cell(first.replace(day=number)) if number else None for number in week]
            for week in Calendar().monthdayscalendar(first.year, first.month)
        ],
        earlier=earlier.values_list("date", flat=True).first(),
        later=last + timedelta(1) if last < today else None,
    )
