"""Starting a game against a computer opponent."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.engine.levels import Level
from games.forms import TermsForm
from games.services.bots import start_bot_game
from players.limits import Limit
from players.requests import player_of, sender_of
from words.editions import current_edition, dictionaries

_STARTS = Limit("computer-game", count=20, seconds=600)


class _ComputerGameForm(TermsForm):
    level = forms.IntegerField(min_value=int(min(Level)), max_value=int(max(Level)))
    turn_hours = None  # type: ignore[assignment]


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def play_the_computer(request: HttpRequest) -> HttpResponse:
    """A button elsewhere sends only a level, and gets the player's usual dictionary and board."""
    player = player_of(request)
    form = _ComputerGameForm(player)
    if request.method != "POST":
        return render(request, "games/computer.html", {"form": form})
    usual = {
        "dictionary": form["dictionary"].initial or dictionaries()[0].code,
        "board": form["board"].initial,
    }
    form = _ComputerGameForm(player, usual | request.POST.dict())
    if not form.is_valid():
        return render(request, "games/computer.html", {"form": form}, status=422)
    _STARTS.spend(sender_of(request))
    chosen = form.cleaned_data
    game = start_bot_game(
        player,
        Level(chosen["level"]),
        current_edition(chosen["dictionary"]),
        random_board=chosen["board"] == "random",
        check_words=chosen["check_words"],
    )
    return redirect(game)
