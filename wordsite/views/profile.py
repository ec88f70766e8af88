"""A player's page: what other signed-in players may know of them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from competitions.display import history
from games.display.ratings import rating_charts
from games.display.tallies import career_of, head_to_head
from games.models.rating import PROVISIONAL_GAMES
from games.queries.chat import MAX_LENGTH
from games.services import reports
from games.services.careers import pay_for_career
from players.http.requests import player_of
from players.models import Player
from players.queries.blocks import blocked_between
from players.queries.vacations import away_until
from puzzles.display.statistics import careers_of
from puzzles.services.attempts import expire_overdue


@login_required
@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer = player_of(request)
    player = _named(name)
    own, now = player == viewer, timezone.now()
    pay_for_career(viewer, player)
    expire_overdue(player, now)
    context = {
        "player": player,
        "own": own,
        "most_characters": MAX_LENGTH,
        "back_at": away_until([player.pk], now).get(player.pk),
        "can_invite": not own and not blocked_between(viewer.pk, player.pk),
        "record": career_of(player),
        "between_us": None if own else head_to_head(viewer, player),
        "career": history.career_of(player, viewer),
        "charts": rating_charts(player),
        "provisional_games": PROVISIONAL_GAMES,
        "wordifs": careers_of(player, now, viewer.today(now)),
    }
    return render(request, "wordsite/profile.html", context)


@login_required
@require_POST
def report(request: HttpRequest, name: str) -> HttpResponse:
    player = _named(name)
    reports.report_profile(player_of(request), player, request.POST.get("reason", ""))
    messages.success(request, _("Thank you. The staff will look at this profile."))
    return redirect("profile", player.username)


def _named(name: str) -> Player:
    if not (player := Player.objects.named(name)):
        raise Http404
    return player
