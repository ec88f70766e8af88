from collections.abc import Callable

from django.contrib.auth.middleware import get_user
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from players.http.requests import browser_zone_name, note_counter, zone_of
from players.models import Player
from players.services import preferences


class PlayerMiddleware:
    """Serves a request in its player's time zone and language, and keeps their login alive."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Every request needs its user, and a lazy one costs more at each of a page's many uses.
        request.user = get_user(request)
        if request.user.is_authenticated:
            _settle_in(request, request.user)
            note_counter(request)
        with timezone.override(zone_of(request)):
            response = self.get_response(request)
        # Changing the session renews it, and once a day is enough. Only with a page that was read,
        # so that no action's reply hangs on one more write.
        was_read = (request.method, response.status_code) == ("GET", 200)
        if was_read and request.user.is_authenticated and _is_first_today(request):
            request.session["renewed"] = _today()
        return response


def _settle_in(request: HttpRequest, player: Player) -> None:
    preferences.adopt_browser_zone(player, browser_zone_name(request))
    if player.language:
        translation.activate(player.language)
    if _is_first_today(request):
        preferences.note_browser_language(player, request.LANGUAGE_CODE)


def _is_first_today(request: HttpRequest) -> bool:
    return request.session.get("renewed") != _today()


def _today() -> str:
    return timezone.now().date().isoformat()
