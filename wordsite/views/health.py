from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from players import outages


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        last_sweep = outages.last_sweep()
    except Error:
        return JsonResponse({"database": "unreachable", "last_sweep": None}, status=503)
    return JsonResponse({"database": "ok", "last_sweep": last_sweep})
