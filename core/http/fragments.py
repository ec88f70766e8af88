"""Live parts of a page that are redrawn only when they differ, which leaves focus alone."""

import hashlib
from collections.abc import Callable, Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails


def htmx_of(request: HttpRequest) -> HtmxDetails:
    """True when htmx sent the request."""
    return HtmxDetails(request)


def fingerprint(*shown: object) -> str:
    """A version that changes when `shown` does."""
    return hashlib.blake2s(repr(shown).encode(), digest_size=8).hexdigest()


def unless_shown(
    request: HttpRequest, version: str, draw: Callable[[], HttpResponse]
) -> HttpResponse:
    """What `draw` gives, or 204 if the page has sent this `version` as the one that it shows."""
    if (request.POST or request.GET).get("version") == version:
        return HttpResponse(status=204)
    return draw()


def page_or_part(
    request: HttpRequest, template: str, context: Mapping[str, object], *, state: object
) -> HttpResponse:
    """The page, or for htmx its partial named "live" if `state` is no longer what it shows."""
    version = fingerprint(state)
    context = {**context, "version": version}
    if not htmx_of(request):
        return render(request, template, context)
    return unless_shown(request, version, lambda: render(request, f"{template}#live", context))
