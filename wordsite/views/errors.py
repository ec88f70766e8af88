"""Error pages. An HTMX request gets the message alone, which the page then shows.

The API gets JSON.
"""

import sys

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.encoding import escape_uri_path
from django.utils.log import log_response
from django.utils.translation import gettext as _

from core.api.errors import error_reply, is_for_api
from players.rules.photos import Flaw
from players.services.faces import photo_refusal
from wordsite.database.troubles import Trouble, trouble_in
from wordsite.http.body_sizes import PHOTO_PATH

RETRY_AFTER = {"Retry-After": "5"}


def problem(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if is_for_api(request):
        return error_reply(status, message)
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    context = {"message": message, "status": status, "site_name": settings.SITE_NAME}
    # Without the request, the page needs no database, which may be what failed.
    known = request if status < 500 and hasattr(request, "user") else None
    return HttpResponse(render_to_string("wordsite/problem.html", context, known), status=status)


def unavailable(request: HttpRequest, trouble: Trouble) -> HttpResponse:
    """A 503 that names the cause. Its page returns by itself to the one that was asked for."""
    # The player's own choice is known only if the request got as far as reading it.
    known = hasattr(request, "LANGUAGE_CODE") and translation.get_language()
    with translation.override(known or translation.get_language_from_request(request)):
        message = f"{_cause(trouble)} {_('Please try again in a moment.')}"
        if "HX-Request" in request.headers or is_for_api(request):
            response = problem(request, 503, message)
        else:
            context = {
                "message": _cause(trouble),
                "site_name": settings.SITE_NAME,
                "form_path": request.method == "POST" and escape_uri_path(request.path),
            }
            page = render_to_string("wordsite/unavailable.html", context)
            response = HttpResponse(page, status=503)
    for name, value in (RETRY_AFTER | {"Cache-Control": "no-store"}).items():
        response[name] = value
    log_response(
        "Unavailable, as %s: %s", trouble, request.path, response=response, request=request
    )
    return response


def _cause(trouble: Trouble) -> str:
    return {
        Trouble.UNREACHABLE: _("The site cannot reach its database."),
        Trouble.RESTORING: _("The site is being restored from a backup."),
        Trouble.BUSY: _("The site's database is busy."),
        Trouble.FULL: _("The site cannot save anything, because its disk is full."),
        Trouble.FAILING: _("The site cannot save anything, because its disk is full or failing."),
        Trouble.READ_ONLY: _("The site cannot save anything, because its database is read-only."),
        Trouble.DAMAGED: _("The site's database is damaged."),
    }[trouble]


def too_large(request: HttpRequest) -> HttpResponse:
    if request.path == PHOTO_PATH:
        return problem(request, 413, str(photo_refusal(Flaw.TOO_MANY_BYTES)))
    limits = {
        "megabytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20,
        "fields": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
    }
    message = _("That is too much: a form may send %(megabytes)d MB, in %(fields)d fields at most.")
    return problem(request, 413, message % limits)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return too_large(request)
    return problem(request, 400, _("That request could not be understood."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, _("Your account is not allowed to do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, _("There is no such page, or it belongs to someone else."))


def server_error(request: HttpRequest) -> HttpResponse:
    # What a middleware raises passes by every `process_exception`, and comes straight here.
    if trouble := trouble_in(sys.exception()):
        return unavailable(request, trouble)
    return problem(request, 500, _("Something went wrong on our side. Please try again."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, 403, _("This page is out of date. Reload it and try again."))
