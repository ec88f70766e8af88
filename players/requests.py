"""Typed access to what middleware puts on a request."""

from typing import cast

from allauth.account.adapter import get_adapter
from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from players.changes import counter_of
from players.models import Player

_COUNTER = "wordsite.counter"


def player_of(request: HttpRequest) -> Player:
    """The signed-in player, in a view behind `login_required`."""
    return cast(Player, request.user)


def htmx_of(request: HttpRequest) -> HtmxDetails:
    """True when htmx sent the request."""
    return HtmxDetails(request)


def sender_of(request: HttpRequest) -> str:
    """Whom a rate limit counts against: the player, or a guest's address as the proxies saw it."""
    if request.user.is_authenticated:
        return str(request.user.pk)
    return f"ip-{get_adapter().get_client_ip(request)}"


def note_counter(request: HttpRequest) -> None:
    """Read the player's change counter before the view reads what a whole page will show.

    A change that slips in between then makes the page refresh once too often, not too seldom.
    """
    if request.method == "GET" and not htmx_of(request):
        request.META[_COUNTER] = counter_of(player_of(request).pk)


def counter_at_start(request: HttpRequest) -> int | None:
    return request.META.get(_COUNTER)
