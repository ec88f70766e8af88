"""Another try at one position of a finished game. Nothing is stored."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from core.limits import TooFast
from core.refusals import Refused
from games.display.board import render_board, render_rack_buttons
from games.display.choices import describe_choice
from games.display.facts import facts_of
from games.display.review import TurnView, advice_on, reviewed_turns
from games.models import Seat
from games.notation import read_number, read_placements
from games.rules.turns import Play
from games.services.drafts import draft_at
from games.services.retries import weigh_try
from games.services.reviews import request_review
from games.views.game import current_seat

_MOST_WAITS = 30  # of half a second each


@login_required
@require_safe
def try_again(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    review = request_review(current_seat(request, pk).game)
    if review.done < number <= review.total:
        return redirect(reverse("games:review", args=[pk], query={"turn": number}))
    seat, turn = _reviewed_turn(request, pk, number)
    at = turn.position
    context = {
        "game_id": pk,
        "turn": turn,
        "board": render_board(at.layout, at.board, at.tile_set, interactive=True),
        "rack": render_rack_buttons(at.rack, at.tile_set),
        "facts": facts_of(seat.game),
    }
    return render(request, "games/try_again.html", context)


@login_required
@require_POST
def draft(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    placements = read_placements(request.POST.get("tiles", ""))
    seat, turn = _reviewed_turn(request, pk, number)
    try:
        scored = draft_at(seat.player_id, seat.game, turn.before, placements)
    except TooFast:
        raise
    except Refused as refusal:
        return render(request, "games/draft.html", {"hint": refusal})
    return render(request, "games/draft.html", {"draft": scored})


@login_required
@require_POST
def judge(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    tiles, waited = request.POST.get("tiles", ""), read_number(request.POST.get("waited", "0"))
    play = Play(read_placements(tiles))
    seat, turn = _reviewed_turn(request, pk, number)
    best = turn.analysis.best[0]
    try:
        tried = weigh_try(seat, number - 1, turn.before, turn.analysis, play)
    except TooFast:
        raise
    except Refused as refusal:
        return render(request, "games/game_parts.html#refusal", {"refusal": refusal}, status=422)
    if not tried:
        waiting = {"tiles": tiles, "waited": waited, "gave_up": waited >= _MOST_WAITS}
        return render(request, "games/try_waiting.html", waiting)
    context = {
        "tried": describe_choice(tried, turn.position),
        "advice": advice_on(tried, best, turn.position),
    }
    return render(request, "games/try_again.html#verdict", context)


def _reviewed_turn(request: HttpRequest, pk: int, number: int) -> tuple[Seat, TurnView]:
    seat = current_seat(request, pk)
    turns = reviewed_turns(request_review(seat.game), seat)
    if not 1 <= number <= len(turns):
        raise Http404
    return seat, turns[number - 1]
