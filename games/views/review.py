"""The review of a finished game, and another try at any of its positions."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.display.choices import render_choice_on_board
from games.display.review import costliest_turn, reviewed_turns
from games.display.score_chart import score_chart
from games.models import Review
from games.services.reviews import request_review
from games.views.game import current_seat


@login_required
@require_safe
def review_page(request: HttpRequest, pk: int) -> HttpResponse:
    seat = current_seat(request, pk)
    review = request_review(seat.game)
    context: dict[str, Any] = {"game_id": pk, **_progress(review)}
    if review.is_complete and (turns := reviewed_turns(review, seat)):
        first = next((turn for turn in turns if turn.mine), turns[0])
        turn = {str(it.number): it for it in turns}.get(request.GET.get("turn", ""), first)
        places = {str(place): place for place in range(len(turn.choices))}
        shown = places.get(request.GET.get("play", ""), 0)
        context |= {
            "turns": turns,
            "turn": turn,
            "shown": shown,
            "board": render_choice_on_board(turn.choices[shown].choice, turn.position),
            "chart": score_chart([it.scores for it in turns], turn.number),
            "costliest": costliest_turn(turns),
            "missed": [it for it in turns if it.mine and it.missed_bingo],
            "me": {"name": seat.player.name, "score": seat.score},
            "other": {"name": seat.other.player.name, "score": seat.other.score},
        }
    return render(request, "games/review.html", context)


@login_required
@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    review = request_review(current_seat(request, pk).game)
    if review.is_complete:
        return HttpResponseClientRefresh()
    return render(request, "games/review.html#progress", _progress(review))


def _progress(review: Review) -> dict[str, int]:
    return {"done": review.done, "total": review.total}
