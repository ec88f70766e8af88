from datetime import timedelta

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from players import outages
from puzzles.models import Puzzle
from puzzles.publishing import coming_days

_STALLED = timedelta(minutes=5)


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Fails only without the database, so that a load balancer keeps a site that half works."""
    now = timezone.now()
    todays = coming_days(0, now)
    try:
        last_sweep = outages.last_sweep()
        published = Puzzle.objects.filter(date__in=todays, published_at__isnull=False).count()
    except Error:
        unknown = dict.fromkeys(["last_sweep", "sweeps", "puzzle"])
        return JsonResponse({"database": "unreachable"} | unknown, status=503)
    return JsonResponse(
        {
            "database": "ok",
            "last_sweep": last_sweep,
            "sweeps": "ok" if last_sweep and now - last_sweep < _STALLED else "stalled",
            "puzzle": "ok" if published == len(todays) else "missing",
        }
    )
