"""How the schema describes a reply that is not one JSON value."""

from typing import Any

STREAMED_AS = "x-streamed-as"


def streamed_as(*media_types: str) -> dict[str, Any]:
    """For `openapi_extra`. The endpoint's `response` is then the type of each item of the first."""
    return {STREAMED_AS: list(media_types)}
