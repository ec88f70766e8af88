"""A player's own mistakes: their list, and trying one."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from players.http.requests import player_of
from training.display.overview import due_mistakes, mistake_rows, mistakes_of, opponent_in
from training.models import Mistake
from training.rules.outcomes import Outcome, Step
from training.services.mistakes import take_step
from training.views import screens
from training.views.visitors import today_of

_TEMPLATE = "training/mistake.html"


@login_required
@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    player, today = player_of(request), today_of(request)
    due, coming = mistake_rows(player, today)
    context = {"due": due, "coming": coming, "counts": mistakes_of(player, today)}
    return render(request, "training/mistakes.html", context)


@login_required
@require_safe
def next_due(request: HttpRequest) -> HttpResponse:
    due = due_mistakes(player_of(request), today_of(request)).only("pk").first()
    return redirect(due or "training:mistakes")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def mistake(request: HttpRequest, pk: int) -> HttpResponse:
    posed = _own_mistake(request, pk)
    if request.method != "POST":
        return screens.page(request, _TEMPLATE, posed, _standing(request, posed))

    def take(step: Step) -> screens.Standing:
        return _standing(request, take_step(player_of(request), pk, step))

    return screens.step(request, _TEMPLATE, posed, take)


@login_required
@require_POST
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    return screens.draft(request, _own_mistake(request, pk))


def _own_mistake(request: HttpRequest, pk: int) -> Mistake:
    """One that has fallen due at least once."""
    own = Mistake.objects.filter(player=player_of(request), is_weighed=True)
    found = get_object_or_404(own.select_related("edition__dictionary"), pk=pk)
    if found.outcome == Outcome.OPEN and found.due_on and found.due_on > today_of(request):
        raise Http404
    return found


def _standing(request: HttpRequest, one: Mistake) -> screens.Standing:
    today = today_of(request)
    outcome = one.outcome_on(today)
    context = {
        "address": one.get_absolute_url(),
        "key": f"mistake-{one.pk}",
        "game_id": one.game_id,
        "turn": one.step + 1,
        "opponent": opponent_in(one),
        "scored": one.scored,
        "back_in": (one.due_on - today).days if one.due_on else 0,
        "more": outcome.is_over and due_mistakes(player_of(request), today).count(),
    }
    return outcome, context
