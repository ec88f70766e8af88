"""Answers /metrics and counts requests, on a site that has WORDSITE_METRICS_TOKEN."""

from collections.abc import Callable
from time import perf_counter

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from wordsite.http import logs


class MetricsMiddleware:
    """Comes first, as Prometheus asks each machine over plain HTTP, by any host name."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.METRICS_TOKEN:
            raise MiddlewareNotUsed
        from wordsite.health.request_counts import count_request

        self.get_response, self.count = get_response, count_request

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path == "/metrics":
            return _metrics(request)
        began = perf_counter()
        response = self.get_response(request)
        self.count(_route(request), response.status_code, perf_counter() - began)
        return response


@never_cache
def _metrics(request: HttpRequest) -> HttpResponse:
    from wordsite.health.metrics import exposition

    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(exposition(), content_type="text/plain; version=0.0.4; charset=utf-8")


def _route(request: HttpRequest) -> str:
    """One of a fixed few, whatever was asked for."""
    for whole in ("/healthz", "/admin/", settings.STATIC_URL):
        if request.path.startswith(whole):
            return whole
    return logs.route_of(request, numbers=False)
