"""The Celery app, and what beat sends when."""

import os
from datetime import UTC, datetime, timedelta

from celery import Celery, signals
from kombu.transport import TRANSPORT_ALIASES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordsite.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # `serve` has run them.
TRANSPORT_ALIASES["embedded"] = "wordsite.processes.broker:Transport"

QUEUES = ("sweeps", "notices", "slow")
_SWEEPS = {
    "wordsite.tasks.sweep": timedelta(minutes=1),
    "puzzles.tasks.publish": timedelta(minutes=1),
    "puzzles.tasks.expire_attempts": timedelta(minutes=5),
    "puzzles.tasks.remind_of_streaks": timedelta(minutes=15),
    "puzzles.tasks.forget_guests": timedelta(days=1),
    "wordsite.tasks.count_activity": timedelta(days=1),
    "wordsite.tasks.clear_sessions": timedelta(days=1),
    "games.tasks.queue_lost_thinking": timedelta(minutes=1),
    "games.tasks.remind_of_deadlines": timedelta(minutes=1),
    "games.tasks.sweep_lobby": timedelta(minutes=1),
    "games.tasks.forget_old_invitations": timedelta(days=1),
    "games.tasks.erase_expired_reports": timedelta(days=1),
    "competitions.tasks.run_leagues": timedelta(seconds=5),
    "competitions.tasks.run_tournaments": timedelta(seconds=10),
    "competitions.tasks.drop_departed": timedelta(minutes=1),
    "training.tasks.read_reviews": timedelta(minutes=1),
    "training.tasks.restock": timedelta(minutes=1),
    "players.tasks.send_notices": timedelta(minutes=1),
    "players.tasks.forget_old_notices": timedelta(days=1),
    "players.tasks.tidy_accounts": timedelta(hours=1),
    "players.tasks.fold_changes": timedelta(minutes=1),
}


def _entry(task: str, every: timedelta, **options: str) -> dict[str, object]:
    return {
        "task": task,
        "schedule": every,
        "last_run_at": datetime.fromtimestamp(0, UTC),
        "options": {"expires": every.total_seconds(), **options},
    }


app = Celery("wordsite", task_cls="wordsite.processes.workers:PatientTask")
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Beat keeps no state: every sweep is sent at its start, and lapses when the next is due.
app.conf.beat_scheduler = "wordsite.processes.scheduler:Scheduler"
app.conf.beat_schedule = {task: _entry(task, every) for task, every in _SWEEPS.items()} | {
    queue: _entry("wordsite.tasks.idle", timedelta(seconds=10), queue=queue) for queue in QUEUES
}


def _keep_djangos_logging(**kwargs: object) -> None:
    """Celery leaves logging alone when anything listens to this signal."""


signals.setup_logging.connect(_keep_djangos_logging)
