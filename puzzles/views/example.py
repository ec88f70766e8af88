"""The example: the players' own screen, with the steps so far in its address."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from core.http.fragments import htmx_of
from players.http.requests import sender_of
from puzzles.display.lesson import lesson_at
from puzzles.display.screen import build_screen
from puzzles.forms import StepForm
from puzzles.refusals import IllegalStep
from puzzles.rules.attempt import Do, Step
from puzzles.rules.languages import ENGLISH, Language
from puzzles.services.example import try_steps

_MOST_STEPS = 8  # Winning takes four. Only playing on after a loss could take more.


@require_http_methods(["GET", "HEAD", "POST"])
def example(request: HttpRequest, language: Language = ENGLISH) -> HttpResponse:
    steps, sender = _steps_in(request), str(request.user.pk or sender_of(request))
    latest, refusal, status = None, "", 200
    if request.method == "POST":
        step = StepForm(request.POST).step(language)
        try:
            position = try_steps(language, [*steps, step], sender)
        except IllegalStep as refused:
            refusal, status = str(refused), refused.status
        else:
            latest, steps = step, [*steps, step]
    if not latest:
        position = try_steps(language, steps, sender)

    query = urlencode({"step": [f"{each.do}-{each.text}" for each in steps]}, doseq=True)
    address = f"{request.path}?{query}".rstrip("?")
    if latest and not htmx_of(request):
        return redirect(address)
    lesson = lesson_at(position.state, position.suggestion)
    screen = build_screen(
        position.state,
        len(steps),
        address,
        clues=position.clues,
        latest=latest,
        refusal=refusal,
        advice=lesson.advice,
    )
    template = "puzzles/screen.html" if htmx_of(request) else "puzzles/example.html"
    context = {"language": language, "screen": screen, "lesson": lesson}
    return render(request, template, context, status=status)


def _steps_in(request: HttpRequest) -> list[Step]:
    written = [each.partition("-") for each in request.GET.getlist("step")]
    if len(written) > _MOST_STEPS or any(do not in list(Do) for do, _dash, _text in written):
        raise Http404
    return [Step(Do(do), text) for do, _dash, text in written]
