from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Game, Move
from players.http.requests import player_of
from training.display.insights import insights_for


@login_required
@require_safe
def insights(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if view := insights_for(player):
        return render(request, "training/insights.html", {"insights": view})
    played = Game.objects.finished().played_by(player)
    waiting = played.filter(moves__step=1, moves__kind__in=Move.TURNS).order_by("-pk")
    context = {"waiting": waiting.values_list("pk", flat=True).first()}
    return render(request, "training/insights.html", context)
