"""The Celery app, and what beat sends when."""

import os
from datetime import UTC, datetime, timedelta

from celery import Celery, signals
from kombu.transport import TRANSPORT_ALIASES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordsite.settings")
TRANSPORT_ALIASES["sqla"] = "wordsite.broker:Transport"

_SWEEPS = {
    "wordsite.tasks.sweep": timedelta(minutes=1),
    "puzzles.tasks.publish": timedelta(minutes=1),
    "puzzles.tasks.expire_attempts": timedelta(minutes=5),
    "puzzles.tasks.remind_of_streaks": timedelta(minutes=15),
    "puzzles.tasks.forget_guests": timedelta(days=1),
    "wordsite.tasks.clear_sessions": timedelta(days=1),
    "games.tasks.queue_lost_thinking": timedelta(minutes=1),
    "games.tasks.remind_of_deadlines": timedelta(minutes=1),
    "games.tasks.forget_old_invitations": timedelta(days=1),
    "players.tasks.send_notices": timedelta(minutes=1),
    "players.tasks.forget_old_notices": timedelta(days=1),
    "players.tasks.fold_changes": timedelta(minutes=1),
}

app = Celery("wordsite")
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Beat keeps no state: every sweep is sent at its start, and lapses when the next is due.
app.conf.beat_scheduler = "celery.beat:Scheduler"
app.conf.beat_schedule = {
    task: {
        "task": task,
        "schedule": every,
        "last_run_at": datetime.fromtimestamp(0, UTC),
        "options": {"expires": every.total_seconds()},
    }
    for task, every in _SWEEPS.items()
}


def _keep_djangos_logging(**kwargs: object) -> None:
    """Celery leaves logging alone when anything listens to this signal."""


signals.setup_logging.connect(_keep_djangos_logging)
