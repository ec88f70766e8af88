from dataclasses import asdict

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from players.queries import workers
from players.services import outages
from puzzles.services.publishing import languages_with_a_gap
from wordsite.backups.lock import is_restoring
from wordsite.celery import QUEUES
from wordsite.database.troubles import Trouble, trouble_in
from wordsite.health import probe
from wordsite.health.storage import trouble_writing
from wordsite.views.errors import RETRY_AFTER


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Fails only if nothing can be read, so that a load balancer keeps a site that half works."""
    if "alive" in request.GET:
        return JsonResponse({"web": "ok"})
    if arrival := probe.arrival_of(request):
        return JsonResponse({"arrival": asdict(arrival)})
    now = timezone.now()
    try:
        if is_restoring():
            return _down("restoring", Trouble.RESTORING)
        pulses = workers.pulses(now)
        gaps = languages_with_a_gap(now)
    except Error as error:
        return _down("unreachable", trouble_in(error))
    trouble = trouble_writing(lambda: outages.note_site_is_up(now))
    return JsonResponse(
        {
            "database": "cannot write" if trouble else "ok",
            "cause": trouble,
            "last_sweep": pulses["sweeps"].at,
            **{queue: "stalled" if pulse.stalled else "ok" for queue, pulse in pulses.items()},
            "puzzle": "missing" if gaps else "ok",
            "puzzle_missing_in": gaps,
        }
    )


def _down(database: str, trouble: Trouble | None) -> JsonResponse:
    unknown = dict.fromkeys(["last_sweep", *QUEUES, "puzzle", "puzzle_missing_in"])
    report = {"database": database, "cause": trouble} | unknown
    return JsonResponse(report, status=503, headers=RETRY_AFTER)
