"""The review of a finished game, and another try at any of its positions."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING, HttpResponseClientRefresh

from games.display.choices import render_choice_on_board
from games.display.review import costliest_turn, reviewed_turns
from games.display.review_card import card_of
from games.display.score_chart import score_chart
from games.models import Review, Seat
from games.models.review import SharedCard
from games.services.reviews import is_stuck, request_review
from games.views.game import current_seat
from players.http.requests import link_to


@login_required
@require_safe
def review_page(request: HttpRequest, pk: int) -> HttpResponse:
    seat = current_seat(request, pk)
    review = request_review(seat.game)
    context: dict[str, Any] = {"game_id": pk, **_progress(review)}
    if review.is_complete and (turns := reviewed_turns(review, seat)):
        asked = {str(it.number): it for it in turns}.get(request.GET.get("turn", ""))
        costliest = costliest_turn(turns)
        turn = asked or costliest or next((it for it in turns if it.mine), turns[0])
        # The page opens on the turn that it invites the player to solve, so without the answer.
        unsolved = bool(costliest and not asked)
        choices = turn.choices[:1] if unsolved else turn.choices
        places = {str(place): place for place in range(len(choices))}
        shown = places.get(request.GET.get("play", ""), 0)
        context |= {
            "card": card_of(review, seat),
            "link": _card_link(request, seat),
            "engine": review.engine,
            "turns": turns,
            "turn": turn,
            "choices": choices,
            "shown": shown,
            "unsolved": unsolved,
            "board": render_choice_on_board(choices[shown].choice, turn.position),
            "chart": score_chart([it.scores for it in turns], turn.number),
            "costliest": costliest,
            "missed": [it for it in turns if it.mine and it.missed_bingo],
            "me": {"name": seat.player.marked_name, "score": seat.score},
            "other": {"name": seat.other.player.marked_name, "score": seat.other.score},
        }
    return render(request, "games/review.html", context)


@login_required
@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    review = request_review(current_seat(request, pk).game)
    if review.is_complete:
        return HttpResponseClientRefresh()
    status = HTMX_STOP_POLLING if review.has_failed else 200
    return render(request, "games/review.html#progress", _progress(review), status=status)


def _progress(review: Review) -> dict[str, int]:
    trouble = {"failed": review.has_failed, "stuck": is_stuck(review)}
    return {"done": review.done, "total": review.total, **trouble}


def _card_link(request: HttpRequest, seat: Seat) -> str | None:
    card = SharedCard.objects.filter(game=seat.game, player=seat.player).first()
    return link_to(request, reverse("games:shared_card", args=[card.token])) if card else None
