"""What holds for every reply."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from players.refusals import Refused
from players.requests import htmx_of
from wordsite.views.errors import problem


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
