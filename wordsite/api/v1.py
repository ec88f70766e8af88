"""The API's routers, and how it reads a body and answers an error."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation
from ninja.parser import Parser
from pydantic_core import from_json

from competitions.api import competitions, divisions
from core.api.errors import error_reply
from core.api.refusals import Invalid, refusal_reply
from core.refusals import Refused
from games.api import chat, finder, games, invitations, lobby, moves, ratings, records
from players.api import me
from players.api.auth import Bearer
from puzzles.api import results
from words.api import checker
from wordsite.api import bots, events, profiles

_MOST_FAULTS = 10


class _Json(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        """Unlike `json`, this refuses half a surrogate pair, which no database takes."""
        return from_json(request.body, allow_inf_nan=False)


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


api = _Api(
    title=f"{settings.SITE_NAME} API",
    version="1",
    urls_namespace="api",
    auth=Bearer(),
    parser=_Json(),
    openapi_url=None,
    docs_url=None,
)
_PARTS = [me, profiles, ratings, events, games, records, moves, chat, invitations, lobby]
for part in [*_PARTS, bots, competitions, divisions, results, checker, finder]:
    api.add_router("", part.router)


@api.exception_handler(Refused)
def _refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return refusal_reply(refusal)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Exception | None = None) -> HttpResponse:
    return error_reply(404, _("There is no such thing, or it belongs to someone else."))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return error_reply(400, _("The body is not JSON: %(cause)s.") % {"cause": error.__cause__})


@api.exception_handler(ValidationError)
def _malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    fields = {_field(fault["loc"]): f"{fault['msg']}." for fault in error.errors[:_MOST_FAULTS]}
    return refusal_reply(Invalid(fields, "malformed"), 400)


@api.exception_handler(Exception)
def _failed(request: HttpRequest, error: Exception) -> HttpResponse:
    """The site's middleware tells a failing database from a fault in the code."""
    raise error


def _field(place: tuple[str | int, ...]) -> str:
    """Without ninja's own first steps: where it was sent, and the name of the view's argument."""
    steps = place[2:] if place[0] == "body" else place[-1:]
    return ".".join(str(step)[:40] for step in steps) or "body"
