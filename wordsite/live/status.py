"""What a page needs in order to stay live: with the page at first, and later from /live/."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from core.prepared import prepared
from games.display.lists import Calls, calls_on
from players.http.requests import counter_at_start, player_of
from players.http.topics import followed_by
from players.models import Player
from players.queries import friends
from players.services import presence
from players.services.changes import counters_of
from wordsite.live.tokens import HERE_PATH, Grant, grant_in

_asking = prepared(friends.asking)


def context(request: HttpRequest) -> dict[str, object]:
    """Lazy, so that a fragment, which has no header, pays nothing."""
    return {"live": SimpleLazyObject(lambda: _for_page(request))}


@require_safe
def status(request: HttpRequest) -> HttpResponse:
    """A token is renewed here only for the player's own topic. For others, the page's view does."""
    grant = grant_in(request.META.get("QUERY_STRING", ""))
    if "token" in request.GET and not (grant and grant.player_id == request.user.pk):
        raise PermissionDenied
    if not grant and not request.user.is_authenticated:
        return HttpResponse(status=204)
    grant = grant or Grant(request.user.pk)
    if grant.present and not _has_streams(request):
        presence.note_present(grant.presences)
        presence.drop_absent()
    counters = counters_of(grant.followed) if grant.followed else {}
    followed = [counters[topic] for topic in grant.followed]
    return JsonResponse(_status(request, grant) | {"followed": followed})


def _for_page(request: HttpRequest) -> dict[str, object]:
    followed = followed_by(request)
    if not followed and not request.user.is_authenticated:
        return {}
    grant = Grant(
        request.user.pk,
        tuple(one.topic for one in followed),
        tuple(one.topic for one in followed if one.present),
        followed[-1].drawing if followed else "",
        get_language(),
        counter_at_start(request) or 0,
    )
    url = grant.address(reverse("live")) if followed else reverse("live")
    here = grant.address(HERE_PATH) if grant.present and _has_streams(request) else url
    return _status(request, grant) | {
        "followed": " ".join(str(one.counter) for one in followed),
        "url": url,
        "here": here if grant.present else "",
    }


def _status(request: HttpRequest, grant: Grant) -> dict[str, object]:
    signed_in = request.user.is_authenticated
    calls = calls_on(player_of(request)) if signed_in else None
    return {
        "counter": counter_at_start(request) if signed_in else 0,
        "counts": _counts_of(player_of(request), calls) if calls else {},
        "go_to": calls.go_to if calls else "",
        "stream": grant.address() if _has_streams(request) else "",
        "poll_ms": settings.LIVE_POLL_MS,
    }


def _has_streams(request: HttpRequest) -> bool:
    """A plain WSGI server, such as runserver, has none."""
    return "asgi.scope" in request.META


def _counts_of(player: Player, calls: Calls) -> dict[str, int]:
    """What waits for `player`. An element with data-count="NAME" shows one, and is kept fresh."""
    return {
        "turns": calls.turns,
        "requests": _asking.count(player),
    }
