"""The game page, and the parts of it that change."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.display.chat import chat_view
from games.display.facts import facts_of
from games.display.game import game_view, version_of
from games.models import Game, Move, Seat
from games.notation import read_number
from games.services.turns import up_to_date
from players.requests import player_of

# What static/js/game/game.js imports, directly or not.
_MODULES = [
    f"js/game/{name}.js"
    for name in (
        *("blank_picker", "definitions", "draft", "drafting", "dragging", "drawing", "grid"),
        *("hand", "keyboard", "letters", "page", "panels", "preview", "updates", "zoom"),
    )
]


@login_required
@require_safe
def game_page(request: HttpRequest, pk: int) -> HttpResponse:
    seat = current_seat(request, pk)
    game = seat.game
    view = game_view(seat, _moves_of(game), timezone.now())
    chat = None if view.other.is_bot else chat_view(seat)
    context = {"view": view, "facts": facts_of(game), "chat": chat, "modules": _MODULES}
    return render(request, "games/game.html", context)


@login_required
@require_safe
def changes(request: HttpRequest, pk: int) -> HttpResponse:
    """What differs from the version that the page shows; 204 if nothing does."""
    step = read_number(request.GET.get("step", ""))
    seat = current_seat(request, pk)
    if request.GET.get("version") == version_of(seat.game, timezone.now()):
        return HttpResponse(status=204)
    return update_since(seat, step)


@login_required
@require_safe
def next_game(request: HttpRequest) -> HttpResponse:
    """Goes to the most urgent game in which the player is to move, other than `after`."""
    waiting = Game.objects.filter(
        seats__player=player_of(request), seats__result="", seats__number=F("to_move")
    ).exclude(pk=read_number(request.GET.get("after", "0")))
    if pk := waiting.order_by("deadline", "pk").values_list("pk", flat=True).first():
        return redirect("games:game", pk)
    messages.info(request, _("No other game is waiting for your move."))
    return redirect("games:list")


def current_seat(request: HttpRequest, pk: int) -> Seat:
    """The player's seat in a game whose clock has just been checked. To others it is a 404."""
    player = player_of(request)
    game = get_object_or_404(Game.objects.played_by(player), pk=pk)
    [game] = up_to_date([game])
    if not (seat := game.seat_of(player)):
        raise Http404
    return seat


def update_since(seat: Seat, step: int, status: int = 200, **extra: Any) -> HttpResponse:
    """The parts to swap into a page that was drawn at `step`. Its list of moves is added to."""
    game = seat.game
    moved = step != game.step
    view = game_view(seat, _moves_since(game, step) if moved else [], timezone.now(), since=step)
    # Drawn without the request: no part needs it, and context processors would cost queries.
    html = render_to_string("games/game_parts.html#update", {"view": view, "moved": moved, **extra})
    return HttpResponse(html, status=status, headers={"Game-Step": str(game.step)})


def _moves_since(game: Game, step: int) -> list[Move]:
    """The moves from `step` on; if none is a play, all of them, as the last play is marked."""
    if (made := game.move_made) and (made.step, made.kind) == (step, Move.Kind.PLAY):
        return [made]
    latest = list(Move.objects.filter(game=game, step__gte=step, step__lt=game.step))
    if any(move.kind == Move.Kind.PLAY for move in latest):
        return latest
    return _moves_of(game)


def _moves_of(game: Game) -> list[Move]:
    # A move may have been made since the game was read.
    return list(game.moves.filter(step__lt=game.step))
