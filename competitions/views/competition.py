"""A competition's page, and what a player does there."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from competitions.display import overview
from competitions.display.division import division_view
from competitions.models import Competition
from competitions.services import entries, organising
from competitions.services.running import catch_up
from competitions.views.finding import find_competition
from competitions.views.poster import poster_for_guests
from core.http.fragments import htmx_of, page_or_part
from core.http.notes import refusal_as_note
from core.refusals import Refused
from players.http.requests import player_of
from players.http.topics import follow
from players.models import Player

_ACTIONS: dict[str, Callable[[Player, Competition], object]] = {
    "enter": entries.enter,
    "withdraw": entries.withdraw,
    "check_in": entries.check_in,
    "check_out": entries.check_out,
    "sit_out": entries.sit_out,
    "play_on": partial(entries.sit_out, resting=False),
}


@poster_for_guests
@require_http_methods(["GET", "HEAD", "POST"])
def competition(request: HttpRequest, pk: int) -> HttpResponse:
    player, competition = player_of(request), find_competition(request, pk)
    if request.method == "POST":
        if not (act := _ACTIONS.get(request.POST.get("action", ""))):
            raise Refused(_("That request could not be understood."), "malformed")
        with refusal_as_note(request):
            act(player, competition)
        return redirect(competition)
    follow(request, competition.topic)
    catch_up(competition)
    season = competition.latest_season()
    part, table = overview.part_of(player, competition, season), None
    if season:
        division = overview.division_to_show(season, part.division_id)
        follow(request, division.topic)
        if competition.is_league:
            catch_up(competition, division)
        table = division_view(division, player.pk)
    # A page follows the topics that it was loaded with, so another division needs another load.
    # A live tournament's page polls instead: a reload could stop it from leaving for the game.
    drawn_for = str(table.id) if table else ""
    if htmx_of(request) and request.GET.get("division") != drawn_for and not competition.is_live:
        return HttpResponseClientRefresh()
    is_on = bool(season and not season.is_over)
    # Counting a large league's entrants is the one cost that would grow with it.
    counts = not competition.ended_at and (competition.is_live or not is_on)
    shown = {
        "facts": overview.facts_of(competition, season if is_on else None),
        "status": overview.status_of(competition, season),
        "part": part,
        "table": table,
        "entrants": overview.entrants_of(competition, has_begun=is_on) if counts else None,
        "organises": competition.is_organiser(player),
        "moment": organising.moment(season),
        "is_on": is_on,
        "can_start": overview.can_start(competition, season),
    }
    context = shown | {
        "competition": competition,
        "season": season,
        "due_in_ms": overview.due_in_ms(competition, season),
    }
    state = [competition.name, competition.last_season, shown]
    return page_or_part(request, "competitions/competition.html", context, state=state)
