"""The Wordif screen: one URL for each date, which shows it and takes its steps."""

from datetime import date

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from players.limits import Limit
from players.refusals import Refused
from players.requests import htmx_of, sender_of
from players.time_zones import browser_zone_name
from puzzles import attempts, wording
from puzzles.aftermath import aftermath_of
from puzzles.forms import StepForm
from puzzles.models import Attempt, Puzzle
from puzzles.rules.attempt import Result, Step
from puzzles.rules.refusals import Illegal, Reason
from puzzles.screen import build_screen
from puzzles.summary import unfinished_date
from puzzles.visitors import Visitor, visitor_of

# Roomy, because a classroom of guests shares one address.
_STEPS = Limit("wordif-steps", 300, 60)
# Marks the form on a guest's screen. A player whose login has expired must not become a guest.
_AS_GUEST = "guest"


@require_safe
def today(request: HttpRequest) -> HttpResponse:
    return puzzle(request, visitor_of(request).today(timezone.now()))


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HttpRequest, day: date) -> HttpResponse:
    stepping = request.method == "POST"
    as_guest = settings.GUEST_PLAY and (not stepping or _AS_GUEST in request.GET)
    if not request.user.is_authenticated and not as_guest:
        return redirect_to_login(request.path)
    visitor = visitor_of(request, remember=stepping)
    try:
        if stepping:
            return _take_step(request, visitor, day)
        return _show(request, visitor, *attempts.find(visitor, day, timezone.now()))
    except attempts.NotOpen:
        return _not_open(request, visitor, day)


def _take_step(request: HttpRequest, visitor: Visitor, day: date) -> HttpResponse:
    _STEPS.spend(sender_of(request))
    form = StepForm(request.POST)
    if not form.is_valid():
        raise Refused(form.problem)
    number, grid = form.cleaned_data["number"], form.cleaned_data["grid"]
    try:
        attempt = attempts.play(visitor, day, form.step, number=number, grid=grid)
    except (Illegal, attempts.Stale) as refused:
        return _show(
            request, visitor, *attempts.find(visitor, day, timezone.now()), refused=refused
        )
    if not htmx_of(request):
        return redirect(request.path)
    return _show(request, visitor, attempt.puzzle, attempt, latest=form.step)


def _show(
    request: HttpRequest,
    visitor: Visitor,
    puzzle: Puzzle,
    attempt: Attempt | None,
    latest: Step | None = None,
    refused: Illegal | attempts.Stale | None = None,
) -> HttpResponse:
    now = timezone.now()
    state = attempt.state if attempt else puzzle.start
    refusal, unknown_word, status = "", "", 200
    if isinstance(refused, Illegal):
        refusal, status = wording.refusal(refused), 422
        unknown_word = refused.value if refused.reason is Reason.UNKNOWN_WORD else ""
    elif refused:
        refusal, status = f"{refused} {wording.prompt(state)}", refused.status

    path = reverse("puzzles:puzzle", args=[state.date])
    is_today = state.date == visitor.today(now)
    screen = build_screen(
        state,
        attempt.step_count if attempt else 0,
        path if visitor.player else f"{path}?{_AS_GUEST}",
        latest=latest,
        refusal=refusal,
        teach=state.result is Result.PLAYING and _is_beginner(visitor),
    )
    context: dict[str, object] = {
        "screen": screen,
        "path": path,
        "unknown_word": unknown_word,
        "archive": not attempt.counts if attempt else not is_today,
        "withdrawn": puzzle.withdrawn_at is not None,
    }
    if attempt and state.answer_known:
        link = request.build_absolute_uri(reverse("puzzles:today"))
        context["after"] = aftermath_of(visitor, attempt, now, link)
    if request.method == "POST" and htmx_of(request):
        return render(request, "puzzles/screen.html", context, status=status)
    if is_today:
        context["unfinished"] = unfinished_date(visitor, now)
        context["seconds_to_next"] = visitor.seconds_to_next_puzzle(now)
    context["needs_zone"] = _needs_zone(request, visitor)
    return render(request, "puzzles/play.html", context, status=status)


def _is_beginner(visitor: Visitor) -> bool:
    return not visitor.attempts.exclude(result=Result.PLAYING).exists()


def _needs_zone(request: HttpRequest, visitor: Visitor) -> bool:
    return not (visitor.player and visitor.player.time_zone) and not browser_zone_name(request)


def _not_open(request: HttpRequest, visitor: Visitor, day: date) -> HttpResponse:
    if htmx_of(request):
        return redirect(request.path)
    today = visitor.today(timezone.now())
    if day > today:
        reason = _("This puzzle opens at midnight on its date, in your own time zone.")
    elif day < today and not visitor.player:
        reason = _("That day is over. Past puzzles are open to players who have an account.")
    elif Puzzle.objects.filter(date=day, withdrawn_at__isnull=False).exists():
        reason = _("This puzzle was withdrawn. Your streak is safe.")
    elif day == today:
        reason = _("Today’s puzzle is not ready yet. Try again in a minute; your streak is safe.")
    else:
        reason = _("There was no puzzle on that day.")
    context = {
        "day": day,
        "is_today": day == today,
        "reason": reason,
        "needs_zone": _needs_zone(request, visitor),
    }
    return render(request, "puzzles/not_open.html", context, status=200 if day == today else 404)
