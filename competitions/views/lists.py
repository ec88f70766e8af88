"""The competitions that a player can see, a league's seasons, and a season's divisions."""

from collections.abc import Iterable

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from competitions.display import history, overview, spreadsheets
from competitions.models import Competition, Division, Season
from competitions.services import downloads
from competitions.views.finding import find_competition, find_season, visible
from competitions.views.poster import poster_for_guests
from players.http.requests import player_of
from players.models import FriendGroup

_FINISHED, _SEASONS, _DIVISIONS = 20, 50, 30


@poster_for_guests
@require_safe
def competition_list(request: HttpRequest) -> HttpResponse:
    player, seen = player_of(request), visible(request)
    on = seen.unfinished().order_by("group__name", "group", "dictionary", "pk")
    finished = seen.exclude(ended_at=None).order_by("-ended_at", "pk")
    page = Paginator(finished.values_list("pk", flat=True), _FINISHED).get_page(
        request.GET.get("page")
    )
    context = {
        "groups": overview.listings(on.exclude(group=None), player),
        "own": overview.listings(on.filter(group=None), player),
        "finished": overview.listings(finished.filter(pk__in=list(page)), player),
        "page": page,
        "organised": FriendGroup.objects.organised_by(player),
        "runs_the_site": Competition(group=None).is_organiser(player),
    }
    return render(request, "competitions/list.html", context)


@poster_for_guests
@require_safe
def seasons(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find_competition(request, pk)
    pages = Paginator(competition.seasons.order_by("-number"), _SEASONS)
    page = pages.get_page(request.GET.get("page"))
    context = {"competition": competition, "page": page, "seasons": history.past_seasons(page)}
    return render(request, "competitions/seasons.html", context)


@poster_for_guests
@require_safe
def season(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    season = find_season(request, pk, number)
    divisions = season.divisions.defer("drawn").order_by("tier", "number")
    if name := request.GET.get("player", "").strip():
        divisions = divisions.filter(places__player__username__iexact=name)
    page = Paginator(divisions, _DIVISIONS).get_page(request.GET.get("page"))
    context = {
        "competition": season.competition,
        "season": season,
        "status": overview.season_status(season) if season.competition.is_league else "",
        "name": name,
        "page": page,
        "divisions": history.with_places(page),
    }
    return render(request, "competitions/season.html", context)


@login_required
@require_safe
def download(request: HttpRequest, pk: int, number: int, what: str) -> HttpResponse:
    season = find_season(request, pk, number)
    downloads.count_download(player_of(request))
    return spreadsheet(season, season.divisions.order_by("tier", "number"), what)


def spreadsheet(
    season: Season, divisions: Iterable[Division], what: str, part: str = ""
) -> HttpResponse:
    rows = spreadsheets.table_rows if what == "table" else spreadsheets.result_rows
    competition = season.competition
    words = [competition.name, f"season {season.number} {part}" * competition.is_league, what]
    name = slugify(" ".join(words).replace(".", "-"), allow_unicode=True) + ".csv"
    return HttpResponse(
        spreadsheets.as_csv(rows(divisions)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
