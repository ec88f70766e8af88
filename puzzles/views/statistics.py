from datetime import date

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from players.requests import player_of
from puzzles.archive import month_of
from puzzles.attempts import expire_overdue
from puzzles.chart import chart_of
from puzzles.statistics import statistics_of
from puzzles.streaks import streak_of


@require_safe
@login_required
def statistics(request: HttpRequest) -> HttpResponse:
    player, now = player_of(request), timezone.now()
    today = player.today(now)
    try:
        first = date.fromisoformat(request.GET.get("month", f"{today:%Y-%m}") + "-01")
    except ValueError:
        raise Http404 from None
    expire_overdue(player, now)
    streak = streak_of(player, now)
    context = {
        "streak": streak,
        "statistics": statistics_of(player),
        "chart": chart_of(player),
        "month": month_of(player, min(first, today.replace(day=1)), streak),
    }
    return render(request, "puzzles/statistics.html", context)
