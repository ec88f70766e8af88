"""Typed access to what middleware puts on a request."""

from typing import cast
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from allauth.core.internal.ratelimit import get_ip
from django.conf import settings
from django.http import HttpRequest

from core.http.fragments import htmx_of
from players.models import Player
from players.services.changes import counter_of
from players.services.time_zones import zone_names

_COUNTER = "wordsite.counter"
_ZONE_COOKIE = "tz"  # static/js/wordsite/site.js sets it


def player_of(request: HttpRequest) -> Player:
    """The signed-in player, in a view behind `login_required`."""
    return cast(Player, request.user)


def sender_of(request: HttpRequest) -> str:
    """Whom a rate limit counts against: the player, or a guest's address as the proxies saw it."""
    if request.user.is_authenticated:
        return str(request.user.pk)
    # One subscriber has a whole IPv6 network, which this counts as one address.
    return f"ip-{get_ip(request)}"


def browser_zone_name(request: HttpRequest) -> str:
    """The zone that the browser reports, or "" if it has reported none that we know."""
    name = unquote(request.COOKIES.get(_ZONE_COOKIE, ""))
    return name if name and name in zone_names() else ""


def zone_of(request: HttpRequest) -> ZoneInfo:
    """The player's own zone, or for a guest the browser's."""
    return request.user.zone if request.user.is_authenticated else zone_of_browser(request)


def zone_of_browser(request: HttpRequest) -> ZoneInfo:
    return ZoneInfo(browser_zone_name(request) or "UTC")


def note_counter(request: HttpRequest) -> None:
    """Read the player's change counter before the view reads what a whole page will show.

    A change that slips in between then makes the page refresh once too often, not too seldom.
    """
    if request.method == "GET" and not htmx_of(request):
        request.META[_COUNTER] = counter_of(player_of(request).pk)


def counter_at_start(request: HttpRequest) -> int | None:
    return request.META.get(_COUNTER)


def link_to(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
