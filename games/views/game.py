"""The game page, and the parts of it that change."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core.http.fragments import unless_shown
from core.prepared import prepared
from games.display.chat import chat_view
from games.display.clock import ClockView, clock_view, epoch_ms
from games.display.facts import facts_of
from games.display.game import game_view
from games.display.public import public_view, version_of
from games.forms import RematchForm
from games.models import ClockState, Game, Move, Seat, Watchers
from games.notation import read_number
from games.queries.notes import note_of
from games.services.meeting import come_to
from games.services.reminders import note_turn_seen
from games.services.seats import seat_in
from games.views.lobby import keep_waiting
from players.http.requests import link_to, player_of
from players.http.topics import follow

# What static/js/games/game.js imports, directly or not.
_MODULES = tuple(
    f"js/{name}.js"
    for name in (
        *("board/grid", "board/letters", "core/feedback", "games/blank_picker"),
        *("games/definitions", "games/draft", "games/hand", "games/input", "games/keyboard"),
        *("games/page", "games/paint", "games/panels", "games/pointer", "games/preview"),
        *("core/senses", "games/moments", "games/note", "games/updates", "games/zoom"),
    )
)


@login_required
@require_safe
def game_page(request: HttpRequest, pk: int) -> HttpResponse:
    seat = current_seat(request, pk)
    if seat.game.clock.is_live and not seat.game.is_over:
        come_to(seat)
        follow(request, seat.game.topic, present=True)
        seat = current_seat(request, pk)
    if seat.other.player.is_bot:
        keep_waiting(request)
    note_turn_seen(seat)
    game = seat.game
    view = game_view(seat, public_view(game, _moves_of(game), timezone.now()))
    chat = None if view.other.is_bot else chat_view(seat)
    context = {"view": view, "facts": facts_of(game), "chat": chat, "modules": _MODULES}
    context["note"] = note_of(seat)
    return render(
        request, "games/game.html", context | _rematch_form(game) | _watch_link(request, game)
    )


def _watch_link(request: HttpRequest, game: Game) -> dict[str, object]:
    """For a game's players: the address to pass on, if it may be watched."""
    if game.watchers == Watchers.NOBODY:
        return {}
    token = game.watch_token
    name, key = ("games:watch_by_link", token) if token else ("games:watch", game.pk)
    return {
        "watch": {"link": link_to(request, reverse(name, args=[key])), "for_anyone": bool(token)}
    }


@login_required
@require_safe
def changes(request: HttpRequest, pk: int) -> HttpResponse:
    """What differs from the version that the page shows; 204 if nothing does."""
    step = read_number(request.GET.get("step", ""))
    gifts = read_number(request.GET.get("days_given", "0"))
    seat = current_seat(request, pk)
    if seat.game.clock_state == ClockState.WAITING:
        come_to(seat)
        seat = current_seat(request, pk)
    if step != seat.game.step:
        note_turn_seen(seat)
    clock = clock_view(seat.game, timezone.now())
    return unless_shown(
        request,
        version_of(seat.game, clock),
        lambda: update_since(seat, step, clock=clock, new_gift=seat.game.gifts > gifts),
    )


@never_cache
@require_safe
def server_time(request: HttpRequest) -> HttpResponse:
    """The only clock that counts, for a page to set its own by."""
    return JsonResponse({"now": epoch_ms(timezone.now())})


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
    if not (seat := seat_in(pk, player_of(request))):
        raise Http404
    return seat


def update_since(
    seat: Seat,
    step: int,
    status: int = 200,
    *,
    made: Move | None = None,
    clock: ClockView | None = None,
    **extra: Any,
) -> HttpResponse:
    """The parts to swap into a page that was drawn at `step`. Its list of moves is added to."""
    game = seat.game
    moved = step != game.step
    moves = _moves_since(game, step, made) if moved else []
    view = game_view(seat, public_view(game, moves, timezone.now(), step, clock))
    context = {"view": view, "moved": moved, **extra, **_rematch_form(game)}
    # Drawn without the request: no part needs it, and context processors would cost queries.
    html = render_to_string("games/game_parts.html#update", context)
    return HttpResponse(html, status=status, headers={"Game-Step": str(game.step)})


def _rematch_form(game: Game) -> dict[str, Any]:
    return {"rematch_form": RematchForm(initial={"clock": game.clock.code})} if game.is_over else {}


def _moves_since(game: Game, step: int, made: Move | None) -> list[Move]:
    """The moves from `step` on; if none is a play, all of them, as the last play is marked."""
    if made and (made.step, made.kind) == (step, Move.Kind.PLAY):
        return [made]
    latest = list(Move.objects.filter(game=game, step__gte=step, step__lt=game.step))
    if any(move.kind == Move.Kind.PLAY for move in latest):
        return latest
    return _moves_of(game)


def _moves_of(game: Game) -> list[Move]:
    # A move may have been made since the game was read.
    return _moves_before(game, game.step)


@prepared
def _moves_before(game: Game, step: int) -> QuerySet[Move]:
    return Move.objects.filter(game=game, step__lt=step)
