"""What a player does on the game page. Each reply holds the parts of the page that changed."""

from collections.abc import Callable
from typing import TypeVar

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.http.arrival import arrival_of
from core.http.fragments import htmx_of
from core.limits import TooFast
from core.refusals import Refused
from games.models import Game, Seat
from games.notation import read_number, read_placements, read_rack
from games.rules.refusals import Reason
from games.rules.turns import Action, Pass, Play, Resign, Swap
from games.services import turns
from games.services.drafts import draft_in
from games.views.game import current_seat, update_since
from players.http.requests import player_of
from players.models import Player

_Done = TypeVar("_Done")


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
    return _take_turn(request, pk, Resign(), usual_step="0")


@login_required
@require_POST
def give_time(request: HttpRequest, pk: int) -> HttpResponse:
    step, gifts = (read_number(request.POST.get(name, "")) for name in ("step", "days_given"))
    return _act(
        request, pk, step, lambda player: turns.give_time(pk, player, step, gifts), _time_given
    )


def _time_given(seat: Seat, step: int) -> HttpResponse:
    if seat.game.clock.is_live:
        return update_since(seat, step, news=_("Your opponent has one more minute."))
    return update_since(seat, step, news=_("Your opponent has one more day for this turn."))


@login_required
@require_POST
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    placements = read_placements(request.POST.get("tiles", ""))
    seat = current_seat(request, pk)
    try:
        html = render_to_string("games/draft.html", {"draft": draft_in(seat, placements)})
    except TooFast:
        raise
    except Refused as refusal:
        html = render_to_string("games/draft.html", {"hint": refusal})
    return HttpResponse(html)


def _take_turn(request: HttpRequest, pk: int, action: Action, usual_step: str = "") -> HttpResponse:
    step = read_number(request.POST.get("step", usual_step))
    return _act(
        request,
        pk,
        step,
        lambda player: turns.submit(pk, player, action, step, arrival_of(request)),
        lambda acted, step: update_since(acted.seat, step, made=acted.move),
    )


def _act(
    request: HttpRequest,
    pk: int,
    step: int,
    service: Callable[[Player], _Done],
    reply: Callable[[_Done, int], HttpResponse],
) -> HttpResponse:
    """Call `service` for the player. A page that was drawn at `step` gets `reply` or a refusal."""
    try:
        done = service(player_of(request))
    except Game.DoesNotExist:
        raise Http404 from None
    except Refused as refusal:
        return _refused(request, pk, step, refusal)
    return reply(done, step) if htmx_of(request) else redirect("games:game", pk)


def _refused(request: HttpRequest, pk: int, step: int, refusal: Refused) -> HttpResponse:
    if isinstance(refusal, TooFast) or not htmx_of(request):
        raise refusal
    seat = current_seat(request, pk)
    unknown = refusal.values["values"] if refusal.code == Reason.UNKNOWN_WORDS else ()
    return update_since(
        seat,
        step,
        refusal.status,
        refusal=str(refusal),
        unknown=unknown,
        dictionary=seat.game.edition.dictionary_id if unknown else "",
    )
