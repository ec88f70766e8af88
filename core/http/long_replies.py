"""Replies that go on after their view has returned, and hold no thread while the client reads.

wordsite/http/handover.py takes them over from Django. A plain WSGI server just iterates them.
"""

from collections.abc import Iterator

from a2wsgi.asgi_typing import Receive, Send
from django.http import StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header


class LongReply(StreamingHttpResponse):
    pass


class Feed(LongReply):
    """Sends things as they happen. Its own content is only for a plain WSGI server."""

    async def keep(self, receive: Receive, send: Send) -> None:
        """Send the whole body, on the event loop."""
        raise NotImplementedError


class Cut(Exception):
    """Ends a download so that its client can tell that it is not whole."""


class Download(LongReply):
    """Any thread may make the next piece, so none can keep a transaction or a cursor open."""

    def __init__(self, pieces: Iterator[str], content_type: str, name: str) -> None:
        disposition = content_disposition_header(True, name) or ""
        super().__init__(
            _in_language(pieces, translation.get_language()),
            content_type=content_type,
            headers={"Content-Disposition": disposition},
        )


def _in_language(pieces: Iterator[str], language: str) -> Iterator[str]:
    while True:
        with translation.override(language):
            piece = next(pieces, None)
        if piece is None:
            return
        yield piece
