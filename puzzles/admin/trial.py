"""Test-play: the players' own screen, with the steps kept in the editor's session alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from players.refusals import Refused
from players.requests import htmx_of, player_of
from puzzles import wording
from puzzles.admin.actions import action
from puzzles.admin.pages import puzzle_url, puzzles_for, version_of, visible_answer
from puzzles.attempts import Dictionary
from puzzles.curation.sightings import record_sightings
from puzzles.forms import StepForm
from puzzles.models import Puzzle
from puzzles.rules.attempt import Do, Step, replay, take_step
from puzzles.rules.refusals import Illegal
from puzzles.screen import build_screen

_KEY = "wordif_trial"


@action
def start(request: HttpRequest, puzzle: Puzzle) -> str:
    record_sightings(player_of(request), [puzzle])
    request.session.pop(_KEY, None)
    return reverse("admin:puzzles_puzzle_trial", args=[puzzle.pk])


def play(request: HttpRequest, pk: int) -> HttpResponse:
    puzzle = get_object_or_404(puzzles_for(request), pk=pk)
    if not visible_answer(puzzle):
        return redirect(puzzle_url(puzzle))
    name = f"{version_of(puzzle)}/{puzzle.answer}"
    steps = [Step(Do(do), text) for do, text in request.session.get(_KEY, {}).get(name, [])]
    state = replay(puzzle.start, steps)

    latest, refusal, status = None, "", 200
    if request.method == "POST":
        form = StepForm(request.POST)
        if not form.is_valid():
            raise Refused(form.problem)
        if (form.cleaned_data["number"], form.cleaned_data["grid"]) != (len(steps), puzzle.grid):
            refusal, status = _("The test had moved on. Here is where it stands."), 409
        else:
            try:
                state = take_step(state, form.step, Dictionary(puzzle.edition_id))
            except Illegal as illegal:
                refusal, status = wording.refusal(illegal), 422
            else:
                latest = form.step
                steps.append(latest)
                request.session[_KEY] = {name: [(step.do.value, step.text) for step in steps]}

    screen = build_screen(state, len(steps), request.path, latest=latest, refusal=refusal)
    is_fragment = request.method == "POST" and htmx_of(request)
    template = "puzzles/screen.html" if is_fragment else "admin/puzzles/trial.html"
    return render(request, template, {"screen": screen, "pk": pk}, status=status)
