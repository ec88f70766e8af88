from datetime import date

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from puzzles.display.archive import month_of
from puzzles.display.chart import chart_of
from puzzles.display.statistics import statistics_in
from puzzles.models import Attempt
from puzzles.queries.streaks import streak_of_visitor
from puzzles.rules.languages import ENGLISH, Language
from puzzles.services.attempts import expire_overdue
from puzzles.views.visitors import visitor_of


@require_safe
def statistics(request: HttpRequest, language: Language = ENGLISH) -> HttpResponse:
    """For a player, or a guest who has played."""
    visitor, now = visitor_of(request), timezone.now()
    if not visitor.player and not (settings.GUEST_PLAY and visitor.last_begun):
        return redirect_to_login(request.get_full_path())
    today = visitor.today(now)
    try:
        first = date.fromisoformat(request.GET.get("month", f"{today:%Y-%m}") + "-01")
    except ValueError:
        raise Http404 from None
    if visitor.player:
        expire_overdue(visitor.player, now)
    streak, ended = streak_of_visitor(language, visitor, now), visitor.ended(language, now)
    context = {
        "language": language,
        "streak": streak,
        "statistics": statistics_in(ended),
        "chart": chart_of(ended),
        "month": month_of(language, visitor, min(first, today.replace(day=1)), streak),
        "seconds_to_next": visitor.seconds_to_next_puzzle(now),
    }
    if visitor.player:
        spares = Attempt.objects.of(language).filter(player=visitor.player, spare__gt=0)
        context["spares"] = spares.order_by("-date", "spare")
    return render(request, "puzzles/statistics.html", context)
