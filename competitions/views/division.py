"""One division: its table, its results and its games."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from competitions.display import overview
from competitions.display.division import division_view
from competitions.models import Division
from competitions.services.running import catch_up
from competitions.views.finding import find_division, find_pairing
from competitions.views.lists import spreadsheet
from competitions.views.poster import poster_for_guests
from core.http.fragments import page_or_part
from players.http.requests import player_of
from players.http.topics import follow


@poster_for_guests
@require_safe
def division(request: HttpRequest, pk: int) -> HttpResponse:
    division = find_division(request, pk)
    if not (competition := division.season.competition).is_league:
        return redirect(competition)
    return _page(request, division, "competitions/division.html")


@poster_for_guests
@require_safe
def results(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, find_division(request, pk), "competitions/results.html")


def _page(request: HttpRequest, division: Division, template: str) -> HttpResponse:
    player, season = player_of(request), division.season
    competition = season.competition
    follow(request, division.topic)
    catch_up(competition, division)
    is_latest = not competition.seasons.filter(number__gt=season.number).exists()
    shown = {
        "table": division_view(division, player.pk),
        "facts": overview.facts_of(competition, season),
        "status": overview.season_status(season) if competition.is_league else "",
        "can_correct": is_latest and competition.is_organiser(player),
    }
    context = shown | {"competition": competition, "season": season}
    return page_or_part(request, template, context, state=shown)


@login_required
@require_safe
def download(request: HttpRequest, pk: int, what: str) -> HttpResponse:
    division = find_division(request, pk)
    catch_up(division.season.competition, division)
    return spreadsheet(division.season, [division], what, f"division-{division.name}")


@login_required
@require_safe
def game(request: HttpRequest, pk: int) -> HttpResponse:
    """A pairing's game: to play for its two players, and to watch for everyone else."""
    pairing = find_pairing(request, pk)
    if not pairing.game_id:
        raise Http404
    return redirect(
        "games:game" if request.user.pk in pairing.players else "games:watch", pairing.game_id
    )
