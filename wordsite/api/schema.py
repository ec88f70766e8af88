"""The OpenAPI document: ninja's, with the errors that endpoints share and with streams."""

from functools import cache
from typing import Any

from django.conf import settings

from core.api.errors import ROOT
from core.api.shapes import Error
from core.api.streams import STREAMED_AS
from players.api.auth import scope_for
from wordsite.api.v1 import api

ERRORS = {
    400: "The body is not JSON, or a field is missing, unknown or of the wrong type.",
    401: "There is no token, or it has ended.",
    403: "The token lacks the scope.",
    404: "There is no such thing, or it is someone else's.",
    405: "The address does not take this method.",
    413: "The body is too large.",
    422: "The request was understood, and refused. The code says why.",
    429: "Too often. `Retry-After` gives the seconds to wait.",
    500: "A fault of the site's own.",
    503: "The database or the disk is failing. `Retry-After` gives the seconds to wait.",
}
_RETRY_AFTER = {"Retry-After": {"required": True, "schema": {"type": "integer", "minimum": 1}}}


@cache
def document() -> dict[str, Any]:
    found: dict[str, Any] = api.get_openapi_schema(path_prefix=ROOT)
    found["externalDocs"] = {"description": "The reference", "url": f"{settings.SITE_URL}/api/"}
    found["components"]["schemas"]["Error"] = Error.model_json_schema(mode="serialization")
    found["components"]["responses"] = {str(status): _error(status) for status in ERRORS}
    for methods in found["paths"].values():
        for method, operation in methods.items():
            _complete(method, operation)
    return found


def _error(status: int) -> dict[str, Any]:
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    headers = {"headers": _RETRY_AFTER} if status in (429, 503) else {}
    return {"description": ERRORS[status], "content": content, **headers}


def _complete(method: str, operation: dict[str, Any]) -> None:
    operation["security"] = [{"Bearer": [scope_for(method).value]}]
    replies = {str(status): reply for status, reply in operation["responses"].items()}
    if media_types := operation.pop(STREAMED_AS, None):
        item = replies["200"]["content"]["application/json"]["schema"]
        content = {one: {"schema": {"type": "string"}} for one in media_types}
        replies["200"]["content"] = content | {
            media_types[0]: {"schema": _framed(item, media_types[0])}
        }
    errors = {str(status): {"$ref": f"#/components/responses/{status}"} for status in ERRORS}
    operation["responses"] = dict(sorted((errors | replies).items()))


def _framed(item: dict[str, Any], media_type: str) -> dict[str, Any]:
    """OpenAPI 3.1 has no word for a stream, so tools take its schema for that of each item."""
    if media_type != "text/event-stream":
        return item
    data = {"type": "string", "contentMediaType": "application/json", "contentSchema": item}
    return {"type": "object", "properties": {"event": {"type": "string"}, "data": data}}
