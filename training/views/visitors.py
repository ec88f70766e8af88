"""Who is solving, in which language, and how far they have come. A guest's is in the session."""

from datetime import date

from django.http import HttpRequest
from django.utils import timezone

from players.http.requests import browser_zone_name, zone_of_browser
from players.models import Player
from training.models import Exercise, Try
from training.rules.outcomes import Outcome, Step
from words.queries.editions import dictionaries
from words.views.own_dictionary import own_dictionary

_GUEST_KEY = "training_outcomes"
_GUEST_REMEMBERS = 30


def player_or_guest(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def today_of(request: HttpRequest) -> date:
    player, now = player_or_guest(request), timezone.now()
    return player.today(now) if player else now.astimezone(zone_of_browser(request)).date()


def needs_zone(request: HttpRequest) -> bool:
    """Whether the page was drawn without knowing a guest's date."""
    return not request.user.is_authenticated and not browser_zone_name(request)


def own_language(request: HttpRequest) -> str:
    return own_dictionary(request, dictionaries()).language


def try_at(request: HttpRequest, exercise: Exercise) -> Try:
    """The visitor's try as it stands. A guest's is never saved, nor is one not yet begun."""
    if player := player_or_guest(request):
        stored = Try.objects.filter(player=player, exercise=exercise).first()
        return stored or Try(exercise=exercise)
    outcome = request.session.get(_GUEST_KEY, {}).get(str(exercise.pk), Outcome.OPEN)
    return Try(exercise=exercise, outcome=outcome)


def take_guest_step(request: HttpRequest, exercise: Exercise, step: Step) -> Try:
    attempt = try_at(request, exercise)
    attempt.outcome = Outcome(attempt.outcome).after(step).value
    outcomes = request.session.get(_GUEST_KEY, {}) | {str(exercise.pk): attempt.outcome}
    request.session[_GUEST_KEY] = dict(list(outcomes.items())[-_GUEST_REMEMBERS:])
    return attempt
