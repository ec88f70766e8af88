"""What a page needs in order to stay live: with the page at first, and later from /live/."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from players.requests import counter_at_start, player_of
from wordsite.counts import counts_of
from wordsite.live.tokens import stream_url


def context(request: HttpRequest) -> dict[str, object]:
    """Lazy, so that a fragment, which has no header, pays nothing."""
    return {"live": SimpleLazyObject(lambda: _status(request))}


@require_safe
def status(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponse(status=204)
    return JsonResponse(_status(request))


def _status(request: HttpRequest) -> dict[str, object]:
    if not request.user.is_authenticated:
        return {}
    player = player_of(request)
    return {
        "counter": counter_at_start(request),
        "counts": counts_of(player),
        # A plain WSGI server, such as runserver, has no stream.
        "stream": stream_url(player.pk) if "asgi.scope" in request.META else "",
        "poll_ms": settings.LIVE_POLL_MS,
    }
