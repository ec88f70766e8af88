"""How a view lets its page follow topics. A page can follow no others."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.http import HttpRequest

from core.http.fragments import htmx_of
from players.services.changes import counters_of

_FOLLOWED = "wordsite.followed"
Drawing = Callable[[str], str]
drawings: dict[str, Drawing] = {}


@dataclass(frozen=True)
class Followed:
    topic: str
    counter: int
    present: bool
    drawing: str  # a key of `drawings`, or empty


def drawing(draw: Drawing) -> Drawing:
    """Mark a function that gives a topic's HTML, the same for all who are let in to follow it.

    It runs once for each change, language and process, with no request. If it gives "", each page
    fetches for itself.
    """
    drawings[_name_of(draw)] = draw
    return draw


def follow(
    request: HttpRequest, topic: str, *, present: bool = False, draw: Drawing | None = None
) -> None:
    """Have the page fire `site:changed` when `topic` is announced.

    Call it once the viewer is known to be allowed, and before reading what the page shows.
    With `present`, the player counts as being at the topic for as long as the page is open.
    With `draw`, which is a `drawing`, the page's `[data-drawn]` element is replaced by its HTML.
    """
    if not htmx_of(request):
        present = present and request.user.is_authenticated
        one = Followed(topic, counters_of([topic])[topic], present, _name_of(draw) if draw else "")
        request.META.setdefault(_FOLLOWED, {})[topic] = one


def follow_all(request: HttpRequest, topics: Collection[str]) -> None:
    """`follow` each of them, in one query."""
    if not htmx_of(request):
        followed = request.META.setdefault(_FOLLOWED, {})
        for topic, counter in counters_of(topics).items():
            followed[topic] = Followed(topic, counter, present=False, drawing="")


def followed_by(request: HttpRequest) -> list[Followed]:
    """With the one that is drawn last, which is where the browser looks for its counter."""
    return sorted(request.META.get(_FOLLOWED, {}).values(), key=lambda one: bool(one.drawing))


def _name_of(draw: Drawing) -> str:
    return f"{draw.__module__}.{draw.__name__}"
