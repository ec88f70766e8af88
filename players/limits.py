"""Rate limits, counted in the cache that all processes share."""

import math
from dataclasses import dataclass

from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import ngettext

from players.refusals import Refused


class TooFast(Refused):
    status = 429


@dataclass(frozen=True)
class Limit:
    """At most `count` of something in each window of `seconds`."""

    name: str
    count: int
    seconds: int

    def spend(self, sender: object) -> None:
        """Count one more for `sender`, or raise `TooFast`. Call it outside any transaction."""
        window, elapsed = divmod(timezone.now().timestamp(), self.seconds)
        key = f"limit:{self.name}:{sender}:{window:.0f}"
        try:
            spent = cache.incr(key)
        except ValueError:
            spent = 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        if self.seconds > (cache.default_timeout or 0):
            cache.touch(key, self.seconds)  # The database cache's `incr` resets the expiry.
        if spent > self.count:
            minutes = math.ceil((self.seconds - elapsed) / 60)
            raise TooFast(
                ngettext(
                    "You are doing that too often. Try again in %(minutes)d minute.",
                    "You are doing that too often. Try again in %(minutes)d minutes.",
                    minutes,
                )
                % {"minutes": minutes}
            )
