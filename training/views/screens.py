"""The solving screen's page and replies, for a mined position and a mistake alike."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.limits import TooFast
from core.refusals import Refused
from games.notation import read_placements
from players.http.requests import sender_of
from training.display.screen import Screen, miss_of, screen_of
from training.models import Posed
from training.rules.outcomes import Outcome, Step
from training.services import solving

# How a try stands, and what its kind's template needs besides.
Standing = tuple[Outcome, dict[str, Any]]


def page(request: HttpRequest, template: str, posed: Posed, standing: Standing) -> HttpResponse:
    outcome, context = standing
    return render(request, template, context | _shown(screen_of(posed, outcome)))


def step(
    request: HttpRequest, template: str, posed: Posed, take: Callable[[Step], Standing]
) -> HttpResponse:
    """Judge the posted play, or the wish to see the answer, and have `take` record it."""
    gives_up = "show" in request.POST
    placements = None if gives_up else read_placements(request.POST.get("tiles", ""))
    try:
        judged = solving.judge(sender_of(request), posed, placements)
    except TooFast:
        raise
    except Refused as refusal:
        return render(request, "games/game_parts.html#refusal", {"refusal": refusal}, status=422)
    outcome, context = take(judged.step)
    if judged.tried and not outcome.is_over:
        return render(request, f"{template}#miss", context | {"miss": miss_of(posed, judged.tried)})
    found = judged.tried if judged.step is Step.RIGHT else None
    return render(request, f"{template}#over", context | _shown(screen_of(posed, outcome, found)))


def draft(request: HttpRequest, posed: Posed) -> HttpResponse:
    placements = read_placements(request.POST.get("tiles", ""))
    try:
        scored = solving.draft_on(sender_of(request), posed, placements)
    except TooFast:
        raise
    except Refused as refusal:
        return render(request, "games/draft.html", {"hint": refusal})
    return render(request, "games/draft.html", {"draft": scored})


def _shown(screen: Screen) -> dict[str, Any]:
    return {"screen": screen, "board": screen.board, "rack": screen.rack, "facts": screen.facts}
