"""The position of the day and the rated stream."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.http.fragments import htmx_of
from core.numbers import signed
from players.http.requests import player_of
from training.models import Exercise, Try
from training.queries import exercises
from training.rules.outcomes import Outcome, Step
from training.services import solving
from training.views import screens
from training.views.visitors import (
    needs_zone,
    own_language,
    player_or_guest,
    take_guest_step,
    today_of,
    try_at,
)
from words.models import LANGUAGES

_TEMPLATE = "training/exercise.html"


@require_safe
@ensure_csrf_cookie
def daily(request: HttpRequest, language: str = "") -> HttpResponse:
    language = _known(language or own_language(request))
    if not request.user.is_authenticated and not settings.GUEST_PLAY:
        return redirect_to_login(request.get_full_path())
    exercise = exercises.of_the_day(language, today_of(request))
    if htmx_of(request):  # The page that waits for a new site's first positions is asking.
        return HttpResponse(status=204, headers={"HX-Refresh": "true"} if exercise else None)
    if not exercise:
        return render(request, "training/preparing.html")
    return screens.page(request, _TEMPLATE, exercise, _standing(request, try_at(request, exercise)))


@login_required
@require_POST
def next_rated(request: HttpRequest, language: str) -> HttpResponse:
    if exercise_id := solving.deal(player_of(request), _known(language)):
        return redirect("training:position", exercise_id)
    messages.info(request, _("New positions are being prepared. Try again in a moment."))
    return redirect(reverse("training:home", query={"language": language}))


@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
def position(request: HttpRequest, pk: int) -> HttpResponse:
    exercise = _open_exercise(request, pk)
    if request.method != "POST":
        standing = _standing(request, try_at(request, exercise))
        return screens.page(request, _TEMPLATE, exercise, standing)

    def take(step: Step) -> screens.Standing:
        if player := player_or_guest(request):
            return _standing(request, solving.take_step(player, pk, step))
        return _standing(request, take_guest_step(request, exercise, step))

    return screens.step(request, _TEMPLATE, exercise, take)


@require_POST
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    return screens.draft(request, _open_exercise(request, pk))


def _known(language: str) -> str:
    if language not in LANGUAGES:
        raise Http404
    return language


def _open_exercise(request: HttpRequest, pk: int) -> Exercise:
    player = player_or_guest(request)
    solving.require_admitted(player)
    visible = exercises.open_to(player, today_of(request))
    return get_object_or_404(visible.select_related("edition__dictionary"), pk=pk)


def _standing(request: HttpRequest, attempt: Try) -> screens.Standing:
    exercise, outcome = attempt.exercise, Outcome(attempt.outcome)
    context: dict[str, object] = {
        "address": exercise.get_absolute_url(),
        "key": f"position-{exercise.pk}",
        "language": exercise.language,
        "date": exercise.date,
        "needs_zone": needs_zone(request),
    }
    if not exercise.date:
        context["solver"] = exercises.solver_of(player_of(request), exercise.language)
    if attempt.rating_after is not None:
        context |= {"change": signed(attempt.rating_change), "gained": outcome is Outcome.SOLVED}
    if outcome.is_over:
        context |= {"rating": exercise.rating, "tried": exercise.tried, "solved": exercise.solved}
    return outcome, context
