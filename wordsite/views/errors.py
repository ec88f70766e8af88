"""Error pages. An HTMX request gets the message alone, which the page then shows."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _


def problem(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    context = {"message": message, "status": status, "site_name": settings.SITE_NAME}
    # Without the request, the page needs no database, which may be what failed.
    known = request if status < 500 and hasattr(request, "user") else None
    return HttpResponse(render_to_string("wordsite/problem.html", context, known), status=status)


def too_large(request: HttpRequest) -> HttpResponse:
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
    return problem(request, 500, _("Something went wrong on our side. Please try again."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, 403, _("This page is out of date. Reload it and try again."))
