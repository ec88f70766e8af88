"""A player's page: what other signed-in players may know of them."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.display.ratings import rating_charts
from games.display.record import head_to_head, record_of
from games.models.rating import PROVISIONAL_GAMES
from players.blocks import blocked_between
from players.models import Player
from players.requests import player_of
from puzzles.attempts import expire_overdue
from puzzles.statistics import statistics_of
from puzzles.streaks import streak_of


@login_required
@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer = player_of(request)
    if not (player := Player.objects.named(name)):
        raise Http404
    own, now = player == viewer, timezone.now()
    expire_overdue(player, now)
    context = {
        "player": player,
        "own": own,
        "can_invite": not own and not blocked_between(viewer.pk, player.pk),
        "record": record_of(player),
        "between_us": None if own else head_to_head(viewer, player),
        "charts": rating_charts(player),
        "provisional_games": PROVISIONAL_GAMES,
        "wordif": statistics_of(player),
        "streak": streak_of(player, now),
    }
    return render(request, "wordsite/profile.html", context)
