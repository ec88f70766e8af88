"""Tidies the headers that Django trusts. It reads the first before any middleware has a say."""

import re
from typing import Any

from a2wsgi.asgi_typing import HTTPScope

_BOUNDARY = re.compile(r"\s*boundary=", re.IGNORECASE)


def without_lookalikes(scope: HTTPScope) -> HTTPScope:
    """WSGI spells X_Forwarded_For as it does X-Forwarded-For, which only the proxy may write."""
    return scope | {"headers": [header for header in scope["headers"] if b"_" not in header[0]]}


def tidy_headers(environ: dict[str, Any] | None = None, **signal: object) -> None:
    if not environ:
        return
    # Everything is read as UTF-8. A charset could name any Python codec, and some of those make
    # text that no database takes.
    if content_type := environ.get("CONTENT_TYPE"):
        kind, *parameters = content_type.split(";")
        environ["CONTENT_TYPE"] = ";".join([kind, *filter(_BOUNDARY.match, parameters)])
    # This is how a cookie spells NUL, which PostgreSQL refuses in a session's key.
    if cookies := environ.get("HTTP_COOKIE"):
        environ["HTTP_COOKIE"] = cookies.replace("\\000", "?")
