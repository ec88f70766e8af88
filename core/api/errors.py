"""Errors as JSON. Every process imports this, so it needs neither ninja nor pydantic."""

from django.http import HttpRequest, JsonResponse

ROOT = "/api/v1/"

# For an error that has no code of its own.
_CODES = {
    400: "malformed",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    413: "too_large",
    503: "unavailable",
}


def is_for_api(request: HttpRequest) -> bool:
    return request.path.startswith(ROOT)


def error_reply(status: int, message: str, code: str = "", **more: object) -> JsonResponse:
    error = {"code": code or _CODES.get(status, "server_error"), "message": message}
    return JsonResponse({"values": {}, **error, **more}, status=status)
