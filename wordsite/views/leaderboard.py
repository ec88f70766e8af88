"""The leaderboard page: a player with their friends, or one of their groups."""

from datetime import date, timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.display.ratings import standings
from games.models.rating import PROVISIONAL_GAMES
from players.friends import friends_of
from players.groups import groups_of, members_of
from players.refusals import Refused
from players.requests import player_of
from puzzles.leaderboard import Period, day_table, period_table
from puzzles.models import Puzzle


def circle_context(request: HttpRequest) -> dict[str, Any]:
    """The `players` in the table, the viewer's `groups`, and the `group` that `?group=` chose."""
    viewer = player_of(request)
    groups = {str(group.pk): group for group in groups_of(viewer).order_by("name")}
    chosen = request.GET.get("group", "")
    if chosen and chosen not in groups:
        raise Http404
    group = groups.get(chosen)
    players = list(members_of(group)) if group else [viewer, *friends_of(viewer)]
    return {"players": players, "groups": list(groups.values()), "group": group}


@require_safe
@login_required
def wordfeud(request: HttpRequest) -> HttpResponse:
    context = circle_context(request)
    table = standings(player_of(request), context["players"], request.GET.get("language", ""))
    context |= {"standings": table, "provisional_games": PROVISIONAL_GAMES}
    return render(request, "wordsite/leaderboard_wordfeud.html", context)


@require_safe
@login_required
def wordif(request: HttpRequest) -> HttpResponse:
    viewer, now = player_of(request), timezone.now()
    today = viewer.today(now)
    periods = {
        Period.DAY.value: _("Day"),
        Period.WEEK.value: _("Week"),
        Period.MONTH.value: _("Month"),
        Period.ALL.value: _("All time"),
    }
    period = request.GET.get("period", Period.DAY)
    if period not in periods:
        raise Http404
    context = circle_context(request)
    context.update(periods=periods, period=period, today=today)
    if period != Period.DAY:
        context["rows"] = period_table(viewer, context["players"], Period(period), now)
    else:
        day = _chosen_day(request, today)
        table = day_table(viewer, context["players"], day, now)
        context |= {
            "rows": table.rows,
            "day": day,
            "day_before": str(max(day, date.min + timedelta(1)) - timedelta(1)),
            "day_after": str(day + timedelta(1)) if day < today else None,
            "words_hidden": not table.shows_words
            and Puzzle.objects.playable().filter(date=day).exists(),
        }
    return render(request, "wordsite/leaderboard_wordif.html", context)


def _chosen_day(request: HttpRequest, today: date) -> date:
    try:
        day = date.fromisoformat(request.GET.get("date") or str(today))
    except ValueError:
        raise Refused(_("That is not a date. Write it like %(date)s.") % {"date": today}) from None
    if day > today:
        raise Refused(_("That day has not begun for you yet."))
    return day
