"""Test-play: the players' own screen, with the steps kept in the editor's session alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from core.http.fragments import htmx_of
from core.refusals import Refused
from players.http.requests import player_of
from puzzles.admin.actions import action
from puzzles.admin.pages import puzzle_url, puzzles_for, version_of, visible_answer
from puzzles.curation import editing
from puzzles.curation.sightings import add_sightings
from puzzles.display.screen import build_screen
from puzzles.forms import StepForm
from puzzles.models import Puzzle
from puzzles.rules.attempt import Do, Step, replay
from puzzles.rules.clues import clues_after

_KEY = "wordif_trial"


@action
def start(request: HttpRequest, puzzle: Puzzle) -> str:
    add_sightings(player_of(request), [puzzle])
    request.session.pop(_KEY, None)
    return reverse("admin:puzzles_puzzle_trial", args=[puzzle.pk])


def play(request: HttpRequest, pk: int) -> HttpResponse:
    puzzle = get_object_or_404(puzzles_for(request), pk=pk)
    if not visible_answer(puzzle):
        return redirect(puzzle_url(puzzle))
    name = version_of(puzzle)
    steps = [Step(Do(do), text) for do, text in request.session.get(_KEY, {}).get(name, [])]
    state = replay(puzzle.start, steps)

    latest, refusal, status = None, "", 200
    if request.method == "POST":
        form = StepForm(request.POST)
        step, sent = form.step(puzzle.played_in), form.cleaned_data
        try:
            state = editing.try_step(puzzle, steps, step, number=sent["number"], grid=sent["grid"])
        except Refused as refused:
            refusal, status = str(refused), refused.status
        else:
            latest = step
            steps.append(step)
            request.session[_KEY] = {name: [(each.do.value, each.text) for each in steps]}

    clues = clues_after(puzzle.start, steps)
    screen = build_screen(
        state, len(steps), request.path, clues=clues, latest=latest, refusal=refusal
    )
    is_fragment = request.method == "POST" and htmx_of(request)
    template = "puzzles/screen.html" if is_fragment else "admin/puzzles/trial.html"
    return render(
        request, template, {"language": puzzle.played_in, "screen": screen, "pk": pk}, status=status
    )
