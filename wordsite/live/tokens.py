"""What a page may follow, signed, which lets its stream open without a database query."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import timedelta
from urllib.parse import parse_qs, urlencode

from django.core import signing

from players.services.changes import player_topic

STREAM_PATH = "/live/stream"
HERE_PATH = "/live/here"
# A stream ends with its grant, so someone who is signed out or no longer let in soon loses it.
LIFETIME = timedelta(hours=1)
_LIFETIME_WITH_DRAWING = timedelta(minutes=5)  # which shows more than that something has changed
_SALT = "wordsite.live.grant"


@dataclass(frozen=True, slots=True)
class Grant:
    player_id: int | None
    followed: tuple[str, ...] = ()  # besides the player's own topic
    present: tuple[str, ...] = ()  # those of them at which the player counts as present
    drawing: str = ""  # of the last of them
    language: str = ""
    own_counter: int = 0  # the player's, from before the view let them in
    given_at: int = field(default_factory=lambda: int(time.time()))

    @property
    def topics(self) -> tuple[str, ...]:
        """The player's own comes first. A guest's is never announced."""
        return (player_topic(self.player_id or 0), *self.followed)

    @property
    def presences(self) -> list[tuple[str, int]]:
        return [(topic, self.player_id) for topic in self.present] if self.player_id else []

    @property
    def seconds_left(self) -> float:
        lifetime = _LIFETIME_WITH_DRAWING if self.drawing else LIFETIME
        return self.given_at + lifetime.total_seconds() - time.time()

    def is_outdated(self, counters: Mapping[str, int | None]) -> bool:
        """Whether the player has had news, such as a block, that may shut them out of a drawing."""
        return bool(self.drawing) and counters[self.topics[0]] != self.own_counter

    def address(self, path: str = STREAM_PATH) -> str:
        values = [getattr(self, one.name) for one in fields(self)]
        token = signing.Signer(salt=_SALT).sign_object(values)
        return f"{path}?{urlencode({'token': token})}"


def grant_in(query: str) -> Grant | None:
    """What this query string grants, or None if its token is forged or old."""
    token = parse_qs(query).get("token", [""])[0]
    try:
        player_id, followed, present, *rest = signing.Signer(salt=_SALT).unsign_object(token)
    except signing.BadSignature:
        return None
    grant = Grant(player_id, tuple(followed), tuple(present), *rest)
    return grant if grant.seconds_left > 0 else None
