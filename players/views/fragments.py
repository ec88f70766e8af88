"""Live parts of a page that are redrawn only when they differ, which leaves focus alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from players.fingerprints import fingerprint
from players.requests import htmx_of


def page_or_part(
    request: HttpRequest, template: str, context: dict[str, object], *, state: object
) -> HttpResponse:
    """The page, or for htmx its partial named "live" if `state` is no longer what it shows."""
    shown = fingerprint(state)
    if not htmx_of(request):
        return render(request, template, context | {"shown": shown})
    if request.GET.get("shown") == shown:
        return HttpResponse(status=204)
    return render(request, f"{template}#live", context | {"shown": shown})
