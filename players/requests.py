"""Typed access to what middleware puts on a request."""

from typing import cast

from allauth.account.adapter import get_adapter
from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from players.models import Player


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
