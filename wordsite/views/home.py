"""The front page: both games for a visitor, and for a player what needs them now."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from core.http.fragments import fingerprint, htmx_of, unless_shown
from core.prepared import prepared
from games.display.board import render_board
from games.display.invitations import invitations_of
from games.display.lists import games_to_move_in
from games.rules.board import parse_board
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS
from games.services.reports import KEPT_AFTER_DELETION
from games.services.turns import settle_games_of
from players.models import Player
from puzzles.display.addresses import own_language
from puzzles.display.summary import other_streaks, summary_of
from puzzles.queries.visitors import Visitor
from training.display.overview import due_mistakes

# The front page shows the middle five rows.
_SAMPLE_BOARD = parse_board([""] * 5 + ["....C..P", "....O..L", "....SQUARE", "....Y..Y"])
_due_mistakes = prepared(due_mistakes)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return _players_home(request, request.user)
    context = {
        "board": render_board(STANDARD, _SAMPLE_BOARD, TILE_SETS["en"]),
        "guest_play": settings.GUEST_PLAY,
    }
    return render(request, "wordsite/welcome.html", context)


def _players_home(request: HttpRequest, player: Player) -> HttpResponse:
    """The page; for htmx its games alone, or 204 if they are as the page shows them."""
    settle_games_of(player)
    games, invitations = games_to_move_in(player), invitations_of(player).received
    version = fingerprint(games, invitations)
    context: dict[str, object] = {"games": games, "invitations": invitations, "version": version}
    if not htmx_of(request):
        language, now = own_language(), timezone.now()
        context["wordif"] = summary_of(language, Visitor(player), now)
        context["other_wordifs"] = other_streaks(language, player, now)
        context["mistakes_due"] = _due_mistakes.count(player, player.today(now))
        return render(request, "wordsite/home.html", context)
    return unless_shown(
        request, version, lambda: render(request, "wordsite/home.html#games", context)
    )


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "wordsite/privacy.html", {"reports_kept": KEPT_AFTER_DELETION})
