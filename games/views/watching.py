"""A game for those who watch it. What changes on the page is the same for all of them."""

from functools import lru_cache

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from core.http.fragments import htmx_of, unless_shown
from games.display.audience import watchable_by, watchable_by_link
from games.display.clock import ClockView, clock_view
from games.display.facts import facts_of
from games.display.game import board_of
from games.display.moves import MoveLine
from games.display.public import public_view, version_of
from games.models import Game
from games.models.game import GameQuerySet
from games.queries.deadlines import credit_outages
from games.services.sharing import renew_watch_link
from games.services.turns import up_to_date
from games.views.game import current_seat
from players.http.requests import player_of
from players.http.topics import drawing, follow


@login_required
@require_safe
def watch(request: HttpRequest, pk: int) -> HttpResponse:
    return _watch(request, watchable_by(player_of(request)).filter(pk=pk))


@require_safe
def watch_by_link(request: HttpRequest, token: str) -> HttpResponse:
    return _watch(request, watchable_by_link(request.user, token))


@login_required
@require_POST
def renew_link(request: HttpRequest, pk: int) -> HttpResponse:
    if not renew_watch_link(current_seat(request, pk).game):
        raise Http404
    messages.success(request, _("You have a new link, and the old one no longer works."))
    return redirect(reverse("games:game", args=[pk], fragment="more"))


@drawing
def draw_game(topic: str) -> str:
    game = Game.objects.get(pk=topic.removeprefix("game:"))
    credit_outages([game])
    return _drawn(game, clock_view(game, timezone.now()))


def _watch(request: HttpRequest, allowed: GameQuerySet) -> HttpResponse:
    """The page; for htmx the part that changes, or 204 if it has not."""
    if not (game := allowed.first()):
        # A page that was let in earlier loads again, and so shows this in place of the board.
        reply = render(request, "games/not_watchable.html", status=404)
        reply["HX-Refresh"] = "true"
        return reply
    if not htmx_of(request) and not game.is_over:
        follow(request, game.topic, draw=draw_game)
        game.refresh_from_db()  # A move since the check is in the counter, and must be shown.
    [current] = up_to_date([game])
    clock = clock_view(current, timezone.now())
    if htmx_of(request):
        version = version_of(current, clock)
        return unless_shown(request, version, lambda: HttpResponse(_drawn(current, clock)))
    context = _context(current, clock) | {
        "facts": facts_of(current),
        "big": "big" in request.GET,
        "plays": any(seat.player_id == request.user.pk for seat in current.pair),
    }
    return render(request, "games/watch.html", context)


def _drawn(game: Game, clock: ClockView) -> str:
    return render_to_string("games/watch.html#watched", _context(game, clock))


def _context(game: Game, clock: ClockView) -> dict[str, object]:
    # A move may have been made since the game was read.
    moves = list(game.moves.filter(step__lt=game.step))
    public = public_view(game, moves, timezone.now(), clock=clock)
    listed = _move_list(tuple(public.moves), get_language())
    return {"public": public, "board": board_of(public), "moves": listed}


@lru_cache(maxsize=128)
def _move_list(lines: tuple[MoveLine, ...], language: str) -> SafeString:
    """The latest first. Watchers who fetch for themselves share it, as they do the squares."""
    return render_to_string("games/move_list.html", {"moves": lines[::-1]})
