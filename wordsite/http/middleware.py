"""What holds for every reply."""

import logging
import secrets
from collections.abc import Callable
from time import perf_counter
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from core.http.fragments import htmx_of
from core.refusals import Refused
from wordsite.backups.lock import is_restoring
from wordsite.database.troubles import Trouble, trouble_in
from wordsite.http import logs
from wordsite.http.body_sizes import most_bytes
from wordsite.views.errors import problem, too_large, unavailable
from wordsite.views.health import health

_log = logging.getLogger("wordsite.requests")


class GateMiddleware:
    """Comes first: names and logs the request, and answers what must not depend on the rest."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A monitor asks over plain HTTP by any host name, perhaps with the database gone.
        if request.path == "/healthz":
            return health(request)
        began = perf_counter()
        name = request.META["wordsite.request_id"] = secrets.token_hex(6)
        token = logs.request_id.set(name)
        try:
            response = _refuse(request) if _is_oversized(request) else self.get_response(request)
            response["X-Request-ID"] = name
            if _log.isEnabledFor(logging.INFO) and not request.path.startswith(settings.STATIC_URL):
                took = (perf_counter() - began) * 1000
                route = logs.route_of(request)
                _log.info("%s %s %d %.0f ms", request.method, route, response.status_code, took)
            return response
        finally:
            logs.request_id.reset(token)


def _refuse(request: HttpRequest) -> HttpResponse:
    """No language has been chosen yet, and the thread still has its last visitor's."""
    with translation.override(translation.get_language_from_request(request)):
        return too_large(request)


def _is_oversized(request: HttpRequest) -> bool:
    """Django limits form fields but not uploads, and only after reading them."""
    try:
        return int(request.META.get("CONTENT_LENGTH") or 0) > most_bytes(request.path)
    except ValueError:
        return True


class AvailabilityMiddleware(MiddlewareMixin):
    """Answers 503 during a restore, and for a view that the database or the disk has failed."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            return unavailable(request, Trouble.RESTORING) if is_restoring() else None
        except Error as error:
            return self.process_exception(request, error)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return unavailable(request, trouble) if (trouble := trouble_in(error)) else None


class HtmxRepliesMiddleware(MiddlewareMixin):
    """Sends the whole browser where a redirect points, so that no page lands inside a fragment."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        patch_vary_headers(response, ["HX-Request"])
        # A page is made for one viewer at one moment; Back must not show an old board.
        response.setdefault("Cache-Control", "private, no-store")
        htmx = htmx_of(request)
        if not htmx or response.status_code not in {302, 303}:
            return response
        target = response["Location"]
        if urlsplit(target).path == resolve_url(settings.LOGIN_URL):
            # After signing in, return to the page itself, not to its fragment's or action's URL.
            try:
                page = htmx.current_url_abs_path
            except ValueError:
                page = None
            target = redirect_to_login(page or "/").url
        redirect = HttpResponseClientRedirect(target)
        redirect.cookies = response.cookies
        return redirect


class RefusalMiddleware(MiddlewareMixin):
    """Shows a `Refused` that its view did not catch, and keeps NUL away from the database."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        sent = (
            value
            for data in (request.GET, request.POST)
            for _key, values in data.lists()
            for value in values
        )
        if "\0" in request.path or any("\0" in value for value in sent):
            return problem(request, 400, _("Text cannot contain the NUL character."))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return problem(request, error.status, str(error)) if isinstance(error, Refused) else None
