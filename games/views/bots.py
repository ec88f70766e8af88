"""Starting a game against a bot."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from games.engine.ladder import next_to_try, ratings
from games.engine.levels import LADDER, Level
from games.forms import BotGameForm
from games.queries.bots import latest_results
from games.services.bots import NAMES, start_bot_game
from games.views.usual_terms import usual_terms
from players.http.requests import player_of

LEVELS = {
    Level.BEGINNER: (_("Beginner"), _("Knows only everyday words.")),
    Level.LEARNER: (_("Learner"), _("Knows more words, and misses most plays.")),
    Level.CASUAL: (_("Casual"), _("Knows familiar words, and overlooks some.")),
    Level.CLUB: (_("Club player"), _("Has learned the two-letter words.")),
    Level.SEASONED: (_("Seasoned"), _("Knows the short words, and saves good tiles.")),
    Level.SHARP: (_("Sharp"), _("Knows every word, but overlooks some.")),
    Level.STRONG: (_("Strong"), _("Knows every word, and which tiles to keep.")),
    Level.EXPERT: (_("Expert"), _("Also guesses your tiles, and thinks ahead.")),
}


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def play_a_bot(request: HttpRequest) -> HttpResponse:
    """A button elsewhere sends only a level, and gets the player's usual dictionary and board."""
    player = player_of(request)
    usual = usual_terms(request)
    if request.method != "POST":
        return _page(request, BotGameForm(player, initial=usual))
    form = BotGameForm(player, usual | request.POST.dict())
    if not form.is_valid():
        return _page(request, form, 422)
    return redirect(start_bot_game(player, form.cleaned_data["level"], form.terms))


def _page(request: HttpRequest, form: BotGameForm, status: int = 200) -> HttpResponse:
    context = {
        "form": form,
        "bots": [(int(it), NAMES[it], *LEVELS[it], ratings()[it]) for it in LADDER],
        "suggested": next_to_try(latest_results(player_of(request))),
    }
    return render(request, "games/bots.html", context, status=status)
