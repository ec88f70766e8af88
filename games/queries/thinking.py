"""Whether the slow worker has something more urgent to do than background work."""

from datetime import timedelta

from django.utils import timezone

from games.models import ClockState, Game

# A turn that has waited longer was lost or keeps failing, and must not hold up everything else.
_AT_MOST = timedelta(seconds=30)


def bots_are_waiting() -> bool:
    # A bot's turn has no deadline, so the index of deadlines finds these few games.
    waiting = Game.objects.running().filter(deadline=None, clock_state=ClockState.BOT)
    return waiting.filter(moved_at__gt=timezone.now() - _AT_MOST).exists()
