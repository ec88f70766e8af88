"""Another try at one position of a finished game. Nothing is stored."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from games.display.board import render_board, render_rack_buttons
from games.display.choices import describe_choice
from games.display.facts import facts_of
from games.display.review import TurnView, reviewed_turns
from games.engine.choices import Choice
from games.models import Game
from games.notation import read_placements
from games.rules.refusals import Illegal
from games.rules.turns import Play, score_draft, take_turn
from games.services.reviews import request_review
from games.services.wording import IllegalMove
from games.views.game import current_seat
from words.editions import graph_of


@login_required
@require_safe
def try_again(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    game, turn = _reviewed_turn(request, pk, number)
    at = turn.position
    context = {
        "game_id": pk,
        "turn": turn,
        "board": render_board(at.layout, at.board, at.tile_set, interactive=True),
        "rack": render_rack_buttons(at.rack, at.tile_set),
        "facts": facts_of(game),
    }
    return render(request, "games/try_again.html", context)


@login_required
@require_POST
def draft(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    placements = read_placements(request.POST.get("tiles", ""))
    game, turn = _reviewed_turn(request, pk, number)
    context: dict[str, Any]
    try:
        score = score_draft(turn.before, turn.before.to_move, placements)
    except Illegal as illegal:
        context = {"hint": str(IllegalMove(illegal, game))}
    else:
        graph = graph_of(game.edition_id)
        context = {"score": score, "words": [(word, word.letters in graph) for word in score.words]}
    return render(request, "games/draft.html", context)


@login_required
@require_POST
def judge(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    play = Play(read_placements(request.POST.get("tiles", "")))
    game, turn = _reviewed_turn(request, pk, number)
    seat = turn.before.to_move
    try:
        result = take_turn(turn.before, seat, play, graph_of(game.edition_id))
    except Illegal as illegal:
        refusal = {"refusal": str(IllegalMove(illegal, game))}
        return render(request, "games/game_parts.html#refusal", refusal, status=422)
    assert result.score
    kept = result.state.racks[seat][: len(turn.position.rack) - len(play.placements)]
    tried = Choice(play, result.score.points, kept)
    context = {
        "tried": describe_choice(tried, turn.position),
        "cost": turn.analysis.cost_of(tried, endgame=not turn.position.bag_size),
        "turn": turn,
        "best": turn.analysis.best[0],
    }
    return render(request, "games/try_again.html#verdict", context)


def _reviewed_turn(request: HttpRequest, pk: int, number: int) -> tuple[Game, TurnView]:
    seat = current_seat(request, pk)
    turns = reviewed_turns(request_review(seat.game), seat)
    if not 1 <= number <= len(turns):
        raise Http404
    return seat.game, turns[number - 1]
