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

from core.refusals import Refused
from players.http.requests import player_of
from puzzles.admin.forms import DayField
from puzzles.admin.pages import (
    admin_page,
    calendar_url,
    language_asked,
    puzzle_url,
    puzzles_for,
    visible_answer,
)
from puzzles.curation import editing
from puzzles.curation.clues import answers_left
from puzzles.curation.results import Results, results_of
from puzzles.curation.sightings import add_sightings
from puzzles.curation.verdicts import fault
from puzzles.models import Puzzle
from puzzles.rules.fairness import Rule
from puzzles.rules.languages import LANGUAGES
from puzzles.services.publishing import DAYS_SCHEDULED, coming_days
from puzzles.services.schedule import FEW_ANSWERS, days_between
from words.services import history

_SPAN = timedelta(weeks=6)


@dataclass(frozen=True, slots=True)
class _Card:
    pk: int
    taken_from: date | None
    date: date | None
    url: str
    status: Puzzle.Status
    chosen_by_editor: bool
    answer: str  # empty while covered
    unranked: bool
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
    language, shown = language_asked(request), _weeks(request)
    coming = coming_days(DAYS_SCHEDULED, now)
    flagged = ~Q(broken_rule="") & Q(withdrawn_at=None, date__gte=coming[0])
    puzzles = list(
        puzzles_for(request)
        .of(language)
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
    left = answers_left(language, coming[-1])
    return admin_page(
        request,
        language,
        "calendar",
        _("Puzzle calendar"),
        days=days,
        first=shown[0],
        last=shown[-1],
        earlier=calendar_url(language, shown[0] - _SPAN),
        later=calendar_url(language, shown[0] + _SPAN),
        calendars={other: calendar_url(other, shown[0]) for other in LANGUAGES.values()},
        gaps=gaps,
        can_fill=any(not day.card and not day.is_over for day in days),
        can_uncover=any(day.card and not day.card.answer for day in days),
        drafts=[card for card in cards if not card.date],
        flagged=[c for c in cards if c.fault and c.status != Puzzle.Status.WITHDRAWN],
        answers_left=left,
        few_answers=left < FEW_ANSWERS,
        days_scheduled=DAYS_SCHEDULED,
    )


@require_POST
def fill(request: HttpRequest) -> HttpResponse:
    language, shown = language_asked(request), _weeks(request)
    if editing.fill_calendar(language, player_of(request), shown):
        messages.error(request, _("Some dates are still empty. Add words to the answer pool."))
    else:
        messages.success(request, _("Every coming date in these weeks has a puzzle."))
    return redirect(calendar_url(language, shown[0]))


@require_POST
def uncover(request: HttpRequest) -> HttpResponse:
    language, shown = language_asked(request), _weeks(request)
    covered = list(puzzles_for(request).of(language).filter(date__in=shown).filter(Q(seen=False)))
    add_sightings(player_of(request), covered)
    history.log(player_of(request), covered, _("Uncovered the answer."))
    return redirect(calendar_url(language, shown[0]))


def _weeks(request: HttpRequest) -> list[date]:
    """The dates that the request is about, from a Monday."""
    day = player_of(request).today(timezone.now())
    try:
        day = DayField(required=False).clean(request.GET.get("from")) or day
    except ValidationError as error:
        if request.method == "POST":
            raise Refused(" ".join(error.messages), "bad_date") from None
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
        unranked=vars(puzzle)["unranked"],
        taken_from=puzzle.taken_from,
        fault=fault(Rule(puzzle.broken_rule)) if puzzle.broken_rule else "",
        results=results,
    )
