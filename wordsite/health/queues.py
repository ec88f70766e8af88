"""The work that waits. It is read from the database, so it is the same with either broker."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Case, Count, F, Min, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from competitions.models import Season
from competitions.models.season import Stage
from games.models import ClockState, Game, Review
from players.models import Notice
from training.models import Mistake
from training.services.stock import short_of_stock


@dataclass(frozen=True)
class Queue:
    name: str
    title: str
    worker: str
    waiting: int
    oldest: timedelta | None = None  # None if nothing waits, or if its work has no date
    is_late: bool = False


def queues(now: datetime) -> list[Queue]:
    def dated(
        name: str, title: str, worker: str, rows: QuerySet[Any], since: F | Case, late_minutes: int
    ) -> Queue:
        due = rows.alias(since=since).filter(since__lte=now)
        found = due.aggregate(n=Count("*"), at=Min(since))
        oldest = now - found["at"] if found["at"] else None
        is_late = oldest is not None and oldest > timedelta(minutes=late_minutes)
        return Queue(name, title, worker, found["n"], oldest, is_late)

    games = Game.objects.running()
    # A bot's turn has no deadline, so the index of deadlines finds these few games.
    bots = games.filter(deadline=None, clock_state=ClockState.BOT)
    seasons = Season.objects.filter(announced=False)
    next_step = Case(
        When(stage=Stage.STARTING, then="started_at"), default=Coalesce("next_round_at", "ends_at")
    )
    notices = Notice.objects.all()
    unweighed = Mistake.objects.filter(is_weighed=False)
    return [
        dated("overdue_games", _("Games out of time"), "sweeps", games, F("deadline"), 5),
        dated(
            "seasons", _("Seasons and rounds to start or close"), "sweeps", seasons, next_step, 30
        ),
        dated("notices", _("Notices to send"), "notices", notices, F("due_at"), 10),
        dated("gathered_mail", _("Turns to mail"), "notices", notices, F("held_until"), 60),
        dated("bot_turns", _("The computer’s turns"), "slow", bots, F("moved_at"), 2),
        dated("reviews", _("Games to review"), "slow", Review.objects.all(), F("overdue_at"), 360),
        Queue("mistakes", _("Mistakes to prepare for training"), "slow", unweighed.count()),
        Queue(
            "mining",
            _("Languages short of training positions"),
            "slow",
            len(short_of_stock(filling=False)),
        ),
    ]
