"""An action that came too late is answered on the page that shows how things stand."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from core.refusals import Refused


@contextmanager
def refusal_as_note(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and is shown on the page that the view then redirects to."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
