"""Six weeks of puzzles at a glance, and the drafts."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from players.refusals import Refused
from players.requests import player_of
from puzzles.admin.forms import DayField
from puzzles.admin.pages import admin_page, calendar_url, puzzle_url, puzzles_for, visible_answer
from puzzles.curation.results import Results, results_of
from puzzles.curation.sightings import record_sightings
from puzzles.curation.spelled_dates import LAST_DATE
from puzzles.curation.verdicts import fault
from puzzles.models import Puzzle
from puzzles.publishing import DAYS_SCHEDULED, coming_days, fill_gaps
from puzzles.rules.fairness import Rule
from puzzles.schedule import days_between, earliest_today, fresh_answers

_SPAN = timedelta(weeks=6)
_FEW_ANSWERS = 60


@dataclass(frozen=True, slots=True)
class _Card:
    pk: int
    date: date | None
    url: str
    status: Puzzle.Status
    chosen_by_editor: bool
    answer: str  # empty while covered
    fault: str
    results: Results | None


@dataclass(frozen=True, slots=True)
class _Day:
    date: date
    card: _Card | None
    is_today: bool
    is_over: bool
    is_gap: bool  # empty, although the sweep should have filled it


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    today = player_of(request).today(now)
    shown = _weeks(request)
    coming = coming_days(DAYS_SCHEDULED, now)
    flagged = ~Q(broken_rule="") & Q(withdrawn_at=None, date__gte=coming[0])
    puzzles = list(
        puzzles_for(request)
        .filter(Q(date__in={*shown, *coming}) | Q(date=None) | flagged)
        .order_by(F("date").asc(), "-pk")
    )
    results = results_of(puzzles)
    cards = [_card(puzzle, results.get(puzzle.pk)) for puzzle in puzzles]
    by_date = {card.date: card for card in cards}
    gaps = [day for day in coming if day not in by_date]
    days = [
        _Day(day, by_date.get(day), day == today, day < coming[0], day in gaps) for day in shown
    ]
    answers_left = len(fresh_answers(coming[-1]))
    return admin_page(
        request,
        "calendar",
        _("Puzzle calendar"),
        days=days,
        first=shown[0],
        last=shown[-1],
        earlier=calendar_url(shown[0] - _SPAN),
        later=calendar_url(shown[0] + _SPAN),
        gaps=gaps,
        can_fill=any(not day.card and not day.is_over for day in days),
        can_uncover=any(day.card and not day.card.answer for day in days),
        drafts=[card for card in cards if not card.date],
        flagged=[c for c in cards if c.fault and c.status != Puzzle.Status.WITHDRAWN],
        answers_left=answers_left,
        few_answers=answers_left < _FEW_ANSWERS,
        days_scheduled=DAYS_SCHEDULED,
    )


@require_POST
def fill(request: HttpRequest) -> HttpResponse:
    shown = _weeks(request)
    first = earliest_today(timezone.now())
    if fill_gaps(day for day in shown if first <= day <= LAST_DATE):
        messages.error(request, _("Some dates are still empty. Add words to the answer pool."))
    else:
        messages.success(request, _("Every coming date in these weeks has a puzzle."))
    return redirect(calendar_url(shown[0]))


@require_POST
def uncover(request: HttpRequest) -> HttpResponse:
    shown = _weeks(request)
    record_sightings(player_of(request), Puzzle.objects.filter(date__in=shown))
    return redirect(calendar_url(shown[0]))


def _weeks(request: HttpRequest) -> list[date]:
    """The dates that the request is about, from a Monday."""
    day = player_of(request).today(timezone.now())
    try:
        day = DayField(required=False).clean(request.GET.get("from")) or day
    except ValidationError as error:
        if request.method == "POST":
            raise Refused(" ".join(error.messages)) from None
        messages.error(request, " ".join(error.messages))
    monday = day - timedelta(day.weekday())
    return days_between(monday, monday + _SPAN - timedelta(1))


def _card(puzzle: Puzzle, results: Results | None) -> _Card:
    return _Card(
        pk=puzzle.pk,
        date=puzzle.date,
        url=puzzle_url(puzzle),
        status=puzzle.status,
        chosen_by_editor=puzzle.chosen_by_editor,
        answer=visible_answer(puzzle),
        fault=fault(Rule(puzzle.broken_rule)) if puzzle.broken_rule else "",
        results=results,
    )
