"""What a player does on the game page. Each reply holds the parts of the page that changed."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Game
from games.notation import read_number, read_placements, read_rack
from games.rules.refusals import Illegal, Reason
from games.rules.turns import Action, Pass, Play, Resign, Swap, score_draft
from games.services import turns
from games.services.wording import IllegalMove
from games.views.game import current_seat, update_since
from players.limits import Limit
from players.refusals import Refused
from players.requests import htmx_of, player_of
from words.editions import graph_of

# Refused tries count too, so this also bounds how fast the dictionary can be probed.
_ACTIONS = Limit("wordfeud-action", 120, 60)


@login_required
@require_POST
def play(request: HttpRequest, pk: int) -> HttpResponse:
    return _take_turn(request, pk, Play(read_placements(request.POST.get("tiles", ""))))


@login_required
@require_POST
def swap(request: HttpRequest, pk: int) -> HttpResponse:
    return _take_turn(request, pk, Swap(read_rack(" ".join(request.POST.getlist("tiles")))))


@login_required
@require_POST
def pass_turn(request: HttpRequest, pk: int) -> HttpResponse:
    return _take_turn(request, pk, Pass())


@login_required
@require_POST
def resign(request: HttpRequest, pk: int) -> HttpResponse:
    step = read_number(request.POST.get("step", "0"))
    return _reply(request, pk, step, lambda: turns.act(pk, player_of(request), Resign()))


@login_required
@require_POST
def give_a_day(request: HttpRequest, pk: int) -> HttpResponse:
    step, given = (read_number(request.POST.get(name, "")) for name in ("step", "days_given"))
    return _reply(
        request,
        pk,
        step,
        lambda: turns.give_a_day(pk, player_of(request), step, given),
        news=_("Your opponent has one more day for this turn."),
    )


@login_required
@require_POST
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    """What a draft would score. Its words are judged only in a game that was set up for that."""
    placements = read_placements(request.POST.get("tiles", ""))
    seat = current_seat(request, pk)
    game = seat.game
    context: dict[str, Any]
    try:
        score = score_draft(game.state(), seat.number, placements)
    except Illegal as illegal:
        context = {"hint": str(IllegalMove(illegal, game))}
    else:
        graph = graph_of(game.edition_id) if game.check_words else None
        words = [(word, None if graph is None else word.letters in graph) for word in score.words]
        context = {"score": score, "words": words}
    return HttpResponse(render_to_string("games/draft.html", context))


def _take_turn(request: HttpRequest, pk: int, action: Action) -> HttpResponse:
    step = read_number(request.POST.get("step", ""))
    return _reply(request, pk, step, lambda: turns.act(pk, player_of(request), action, step))


def _reply(
    request: HttpRequest, pk: int, step: int, change: Callable[[], Game], news: str = ""
) -> HttpResponse:
    _ACTIONS.spend(player_of(request).pk)
    try:
        seat = change().seat_of(player_of(request))
    except Game.DoesNotExist:
        raise Http404 from None
    except Refused as refusal:
        if not htmx_of(request):
            raise
        seat = current_seat(request, pk)
        return update_since(
            seat, step, refusal.status, refusal=str(refusal), **_suggestions(refusal, seat.game)
        )
    if not seat or not htmx_of(request):
        return redirect("games:game", pk)
    return update_since(seat, step, news=news)


def _suggestions(refusal: Refused, game: Game) -> dict[str, Any]:
    if isinstance(refusal, IllegalMove) and refusal.reason is Reason.UNKNOWN_WORDS:
        return {"unknown": refusal.values, "dictionary": game.edition.dictionary_id}
    return {}
