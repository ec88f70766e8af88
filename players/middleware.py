from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from players.models import Player
from players.requests import note_counter
from players.time_zones import browser_zone_name, zone_of


class PlayerMiddleware:
    """Serves a request in its player's time zone and language, and keeps their login alive."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated:
            _settle_in(request, request.user)
            note_counter(request)
        with timezone.override(zone_of(request)):
            return self.get_response(request)


def _settle_in(request: HttpRequest, player: Player) -> None:
    if not player.time_zone and (name := browser_zone_name(request)):
        player.time_zone = name
        player.save(update_fields=["time_zone"])
    if player.language:
        translation.activate(player.language)
    # Changing the session renews it, and once a day is enough.
    today = timezone.now().date().isoformat()
    if request.session.get("renewed") != today:
        request.session["renewed"] = today
        if player.browser_language != request.LANGUAGE_CODE:
            player.browser_language = request.LANGUAGE_CODE
            player.save(update_fields=["browser_language"])
