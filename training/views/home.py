"""The training page, which leads to everything else."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from training.display.overview import daily_of, mistakes_of, stream_of
from training.queries import exercises
from training.queries.insights import recent_loss
from training.rules.outcomes import Outcome
from training.views.visitors import needs_zone, own_language, player_or_guest, today_of, try_at
from words.models import LANGUAGES


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, today = player_or_guest(request), today_of(request)
    asked = request.GET.get("language", "")
    language = asked if asked in LANGUAGES else own_language(request)
    context: dict[str, object] = {
        "language": language,
        "language_name": LANGUAGES[language],
        "languages": LANGUAGES,
        "today": today,
        "needs_zone": needs_zone(request),
    }
    if (player or settings.GUEST_PLAY) and (exercise := exercises.of_the_day(language, today)):
        context["daily"] = daily_of(exercise, Outcome(try_at(request, exercise).outcome))
    if player:
        context["stream"] = stream_of(player, language)
        context["mistakes"] = mistakes_of(player, today)
        context["loss"] = recent_loss(player)
    return render(request, "training/home.html", context)
