from django.core.management import call_command
from django.utils import timezone

from core.cache import shared
from core.queueing import task
from games.services.sweeping import sweep_stale_turns
from players.models import Heartbeat
from players.services import outages
from wordsite.health import activity


@task
def sweep() -> None:
    sweep_stale_turns()
    shared.forget_lapsed()
    outages.note_work_done(Heartbeat.Part.SWEEP, timezone.now())


@task
def idle() -> None:
    """Gives a worker that has no work something to finish, which shows that it is alive."""


@task
def count_activity() -> None:
    activity.keep_past_days(timezone.now())


@task
def clear_sessions() -> None:
    call_command("clearsessions")
