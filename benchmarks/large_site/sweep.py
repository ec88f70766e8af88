"""Times one sweep over many overdue games. It runs in a fresh process, as a worker is."""

import gc
import time
from datetime import timedelta

from django.utils import timezone

from games.models import Game, RatingChange
from games.models.notice_kinds import NoticeKind
from games.rules.clocks import NO_TIME
from games.rules.turns import Ending
from games.services.sweeping import sweep_stale_turns
from players.models import Notice
from players.services import outages


def seconds(games: int) -> float:
    """Stop the site first, or its own sweep would take a share."""
    now = timezone.now()
    # Each of these is rated, and both its players are told.
    ordinary = Game.objects.running().filter(arranged=False).exclude(turn_length=NO_TIME)
    ids = list(ordinary.order_by("?").values_list("pk", flat=True)[:games])
    Game.objects.filter(pk__in=ids).update(deadline=now - timedelta(hours=1))
    outages.note_site_is_up(now)
    gc.freeze()  # as `wordsite serve` does before it starts a worker
    began = time.perf_counter()
    sweep_stale_turns()
    seconds = time.perf_counter() - began
    done = (
        Game.objects.filter(ending=Ending.TIMED_OUT).count(),
        RatingChange.objects.filter(at__gte=now).count(),
        Notice.objects.filter(kind=NoticeKind.GAME_END, created_at__gte=now).count(),
    )
    if done != (games, 2 * games, 2 * games):
        raise RuntimeError(f"A sweep of {games} games made {done} ends, ratings and notices.")
    return seconds
