"""The work that the site owes, and waiting for it."""

import time
from collections.abc import Callable

from django.db.models import F, Sum
from django.utils import timezone

from competitions.models import Season
from games.models import ClockState, Game, Review
from players.models import Notice

# The sweep asks again for a bot's lost turn after three minutes at worst.
_STALLED_SECONDS = 200


def settle() -> dict[str, int]:
    """What is left of the work that is owed now. Reviews that are begun later do not count."""
    now, games = timezone.now(), Game.objects.running()
    in_line = list(Review.objects.exclude(overdue_at=None).values_list("pk", flat=True))
    reviews = Review.objects.filter(pk__in=in_line)
    return wait_out(
        lambda: {
            "bots_waiting": games.filter(clock_state=ClockState.BOT).count(),
            "notices_waiting": Notice.objects.filter(due_at__lte=now).count(),
            "games_overdue": games.filter(deadline__lt=now).count(),
            "seasons_waiting": Season.objects.filter(announced=False).count(),
            "review_turns_waiting": reviews.aggregate(n=Sum(F("total") - F("done"), default=0))[
                "n"
            ],
        }
    )


def wait_out(left: Callable[[], dict[str, int]]) -> dict[str, int]:
    """The counts, once they are all nought or have stopped falling. Slowness is no fault."""
    least, fell_at = None, time.monotonic()
    while total := sum((counts := left()).values()):
        if least is None or total < least:
            least, fell_at = total, time.monotonic()
        if time.monotonic() > fell_at + _STALLED_SECONDS:
            break
        time.sleep(0.25)
    return counts
