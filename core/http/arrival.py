from datetime import datetime

from django.http import HttpRequest


def arrival_of(request: HttpRequest) -> datetime | None:
    """When the whole request was in, as wordsite/asgi.py noted before it waited for a thread."""
    arrived: datetime | None = request.META.get("asgi.scope", {}).get("wordsite.arrived")
    return arrived
