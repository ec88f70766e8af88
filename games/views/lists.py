"""The list of my games."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core.http.fragments import fingerprint, htmx_of, unless_shown
from games.display.invitations import Invitations, invitations_of
from games.display.lists import game_lists, opponents_of
from games.models import Game
from games.notation import read_number
from games.services.turns import settle_games_of
from players.http.requests import player_of
from players.models import Player, names
from words.views.own_dictionary import LastGame

_LAST_PAGE = 100_000


@login_required
@require_safe
def game_list(request: HttpRequest) -> HttpResponse:
    """The page; for htmx its lists alone, or 204 if they are as the page shows them."""
    player = player_of(request)
    opponent = request.GET.get("opponent", "").strip()[: names.MAX_LENGTH]
    page = min(max(1, read_number(request.GET.get("page", "1"))), _LAST_PAGE)
    settle_games_of(player)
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
        context["opponents"] = opponents_of(player)
        return render(request, "games/list.html", context)
    return unless_shown(request, version, lambda: render(request, "games/list.html#lists", context))


def last_game(player: Player) -> LastGame | None:
    """The game that `player` began last, whose dictionary the word pages open in."""
    games = Game.objects.played_by(player).order_by("pk")
    found = games.values_list("pk", "edition__dictionary_id").last()
    return LastGame(*found) if found else None
