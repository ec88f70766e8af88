"""The list of my games."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.display.invitations import Invitations, invitations_of
from games.display.lists import game_lists, opponents_of
from games.notation import read_number
from players import names
from players.fingerprints import fingerprint
from players.requests import htmx_of, player_of

_MOST_OPPONENTS = 100
_LAST_PAGE = 100_000


@login_required
@require_safe
def game_list(request: HttpRequest) -> HttpResponse:
    """The page; for htmx its lists alone, or 204 if they are as the page shows them."""
    player = player_of(request)
    opponent = request.GET.get("opponent", "").strip()[: names.MAX_LENGTH]
    page = min(max(1, read_number(request.GET.get("page", "1"))), _LAST_PAGE)
    games, invitations = game_lists(player, opponent, page), invitations_of(player)
    if opponent:
        received, sent = (
            [row for row in rows if row.name.lower() == opponent.lower()]
            for rows in (invitations.received, invitations.sent)
        )
        invitations = Invitations(received, sent)
    version = fingerprint(games, invitations)
    context = {
        "games": games,
        "invitations": invitations,
        "opponent": opponent,
        "page": page,
        "version": version,
    }
    if not htmx_of(request):
        context["opponents"] = sorted(opponents_of(player, _MOST_OPPONENTS), key=str.lower)
        return render(request, "games/list.html", context)
    if request.GET.get("version") == version:
        return HttpResponse(status=204)
    return render(request, "games/list.html#lists", context)
