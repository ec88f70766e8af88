"""The page that a shared link to a competition opens for someone who is not signed in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from competitions.display.poster import poster_at
from core.http.fragments import htmx_of

_View = Callable[..., HttpResponse]


def poster_for_guests(view: _View) -> _View:
    """`login_required`, but a guest who only looks gets a page, which a chat app can preview."""
    guarded = login_required(view)

    @wraps(view)
    def open_(request: HttpRequest, **address: Any) -> HttpResponse:
        looks = request.method in {"GET", "HEAD"} and not htmx_of(request)
        if request.user.is_authenticated or not looks or not request.resolver_match:
            return guarded(request, **address)
        poster = poster_at(request.resolver_match.route, address.get("pk"))
        context = {"poster": poster, "open_signup": settings.OPEN_SIGNUP}
        return render(request, "competitions/poster.html", context)

    return open_
