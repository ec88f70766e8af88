"""A club night on a big screen."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from competitions.display import overview
from competitions.display.boards import boards_of
from competitions.display.division import division_view
from competitions.models import Competition
from competitions.queries.entrants import entry_is_open
from competitions.services.running import catch_up
from competitions.views.finding import find_competition
from core.http.fragments import page_or_part
from players.http.requests import link_to
from players.http.topics import follow


@login_required
@require_safe
def projector(request: HttpRequest, pk: int) -> HttpResponse:
    """The same for every viewer, so that it marks nobody's row and shows nobody's rack."""
    competition = find_competition(request, pk)
    follow(request, competition.topic)
    catch_up(competition)
    season = competition.latest_season()
    table = division_view(overview.division_to_show(season, None), None) if season else None
    boards = boards_of(table.latest_round) if table else []
    shown = {
        "status": overview.status_of(competition, season),
        "table": table,
        "entrants": None if season else overview.entrants_of(competition, has_begun=False),
        "link": entry_is_open(competition, season) and invitation_to(request, competition),
    }
    context = shown | {
        "competition": competition,
        "facts": overview.facts_of(competition, season),
        "boards": boards,
        "due_in_ms": overview.due_in_ms(competition, season),
    }
    state = [competition.name, shown, [game.version for game, _board in boards]]
    return page_or_part(request, "competitions/projector.html", context, state=state)


def invitation_to(request: HttpRequest, competition: Competition) -> str:
    """The link for a QR code. It takes an outsider through signing up and joining the group."""
    page = competition.get_absolute_url()
    if group := competition.group:
        page = reverse("players:group_link", args=[group.token], query={"then": page})
    return link_to(request, page)
