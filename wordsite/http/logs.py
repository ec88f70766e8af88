"""Log lines that name their request and hold no secret.

A path can be a secret (a reset link, an invitation), so logs show its route with numbers only.
"""

import logging
import re
from contextvars import ContextVar

from django.http import HttpRequest

from wordsite.database.troubles import describe, trouble_in

request_id: ContextVar[str] = ContextVar("request_id", default="-")

_PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def route_of(request: HttpRequest, *, numbers: bool = True) -> str:
    """The request's path, such as /wordfeud/7/ or /accounts/confirm-email/<key>/."""
    if not (match := request.resolver_match):
        return "(no route)"

    def shown(parameter: re.Match[str]) -> str:
        name = parameter[1] or parameter[2]
        value = match.kwargs.get(name)
        return str(value) if numbers and isinstance(value, int) else f"<{name}>"

    return "/" + _PARAMETER.sub(shown, match.route).strip("^$")


class RequestFilter(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.request_id = request_id.get()
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            record.request_id = request.META.get("wordsite.request_id", "-")
            if isinstance(record.args, tuple) and record.args:
                # Django's messages about a request end with its path.
                record.args = (*record.args[:-1], route_of(request))
        if record.exc_info and (error := record.exc_info[1]) and trouble_in(error):
            # A traceback only fills a full disk further. Celery puts one in some messages too.
            headline = record.getMessage().partition("\n")[0]
            record.msg, record.args = "%s: %s", (headline, describe(error))
            record.exc_info = record.exc_text = None
        return True
