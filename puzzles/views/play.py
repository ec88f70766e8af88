"""The Wordif screen: one URL for each date, which shows it and takes its steps."""

from datetime import date

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from core.http.fragments import htmx_of
from core.refusals import Refused, Stale
from players.http.requests import browser_zone_name, link_to
from puzzles.display import wording
from puzzles.display.addresses import address_of, page_address
from puzzles.display.ending import ending_of
from puzzles.display.screen import build_screen
from puzzles.display.sharing import group_links
from puzzles.display.summary import unfinished_attempt
from puzzles.forms import StepForm
from puzzles.models import Attempt, Puzzle
from puzzles.queries.history import clues_of
from puzzles.queries.visitors import Visitor
from puzzles.refusals import IllegalStep
from puzzles.rules.attempt import Result, Step
from puzzles.rules.languages import ENGLISH, Language
from puzzles.rules.refusals import Reason
from puzzles.services import attempts
from puzzles.services.guests import AccountNeeded, require_admitted
from puzzles.views.visitors import remember_guest, visitor_of

# Marks the form on a guest's screen. A player whose login has expired must not become a guest.
_AS_GUEST = "guest"
# Marks the form on a screen that was drawn as today's.
_AS_TODAY = "today"


@require_safe
def today(request: HttpRequest, language: Language = ENGLISH) -> HttpResponse:
    return puzzle(request, visitor_of(request).today(timezone.now()), language)


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HttpRequest, day: date, language: Language = ENGLISH) -> HttpResponse:
    stepping = request.method == "POST"
    if stepping and not request.user.is_authenticated and _AS_GUEST not in request.GET:
        return redirect_to_login(request.path)
    visitor = visitor_of(request)
    try:
        require_admitted(visitor)  # before a session is begun
        if stepping:
            return _take_step(request, language, visitor, day)
        return _show(request, visitor, *attempts.find(language, visitor, day, timezone.now()))
    except AccountNeeded:
        return redirect_to_login(request.path)
    except attempts.NotOpen as refusal:
        return _not_open(request, language, visitor, day, refusal)


def _take_step(
    request: HttpRequest, language: Language, visitor: Visitor, day: date
) -> HttpResponse:
    form = StepForm(request.POST)
    step, number, grid = form.step(language), form.cleaned_data["number"], form.cleaned_data["grid"]
    if not visitor.player and number == 0:
        visitor = remember_guest(request)
    try:
        attempt = attempts.play(
            language,
            visitor,
            day,
            step,
            number=number,
            grid=grid,
            as_today=_AS_TODAY in request.GET,
        )
    except attempts.NewDay as refusal:
        messages.info(request, str(refusal))
        return redirect(page_address(language, "today"))
    except (IllegalStep, Stale) as refused:
        return _show(
            request,
            visitor,
            *attempts.find(language, visitor, day, timezone.now()),
            refused=refused,
        )
    if not htmx_of(request):
        return redirect(address_of(language, day, visitor.today(timezone.now())))
    return _show(request, visitor, attempt.puzzle, attempt, latest=step)


def _show(
    request: HttpRequest,
    visitor: Visitor,
    puzzle: Puzzle,
    attempt: Attempt | None,
    latest: Step | None = None,
    refused: Refused | None = None,
) -> HttpResponse:
    now, language = timezone.now(), puzzle.played_in
    state = attempt.state if attempt else puzzle.start
    if attempt:
        prefetch_related_objects([attempt], "steps")
    clues = clues_of(attempt)
    refusal, status = (str(refused), refused.status) if refused else ("", 200)
    if isinstance(refused, Stale):
        refusal += f" {wording.prompt(state, clues)}"
    unknown = refused.values["value"] if refused and refused.code == Reason.UNKNOWN_WORD else ""

    today = visitor.today(now)
    is_today = state.date == today
    teach = state.result is Result.PLAYING and _is_beginner(visitor)
    screen = build_screen(
        state,
        attempt.step_count if attempt else 0,
        _action_url(language, visitor, state.date, is_today),
        clues=clues,
        latest=latest,
        refusal=refusal,
        teach=teach,
    )
    context: dict[str, object] = {
        "language": language,
        "screen": screen,
        "path": address_of(language, state.date, today),
        "is_today": is_today,
        "open_until": attempt.open_until if attempt else None,
        "unknown_word": unknown,
        "archive": not attempt.counts if attempt else not is_today,
        "offers_example": teach and not attempt and not visitor.attempts.exists(),
        "withdrawn": puzzle.withdrawn_at is not None,
    }
    if attempt and state.answer_known:
        link = link_to(request, page_address(language, "today"))
        context["ending"] = ending_of(visitor, attempt, now, link)
        groups = group_links(visitor.player) if visitor.player else []
        context["group_links"] = [(group, link_to(request, group.path)) for group in groups]
    if request.method == "POST" and htmx_of(request):
        return render(request, "puzzles/screen.html", context, status=status)
    if is_today:
        context["unfinished"] = unfinished_attempt(language, visitor, now)
        context["seconds_to_next"] = visitor.seconds_to_next_puzzle(now)
    context["has_statistics"] = bool(visitor.player or visitor.last_begun)
    context["needs_zone"] = _needs_zone(request, visitor)
    return render(request, "puzzles/play.html", context, status=status)


def _action_url(language: Language, visitor: Visitor, day: date, is_today: bool) -> str:
    marks = {_AS_GUEST: not visitor.player, _AS_TODAY: is_today}
    query = urlencode({mark: "" for mark in marks if marks[mark]})
    return f"{page_address(language, 'puzzle', day)}?{query}".rstrip("?")


def _is_beginner(visitor: Visitor) -> bool:
    return not visitor.has_a_result()


def _needs_zone(request: HttpRequest, visitor: Visitor) -> bool:
    """Whether to draw the page again if the browser then reports a new zone."""
    if visitor.player and visitor.player.time_zone:
        return False
    return not browser_zone_name(request) or visitor.last_begun is not None


def _not_open(
    request: HttpRequest, language: Language, visitor: Visitor, day: date, refusal: Refused
) -> HttpResponse:
    now = timezone.now()
    today = visitor.today(now)
    if htmx_of(request):
        return redirect(address_of(language, day, today))
    context = {
        "language": language,
        "day": day,
        "is_today": day == today,
        "reason": str(refusal),
        "seconds_to_next": visitor.seconds_to_next_puzzle(now),
        "needs_zone": _needs_zone(request, visitor),
    }
    return render(request, "puzzles/not_open.html", context, status=200 if day == today else 404)
