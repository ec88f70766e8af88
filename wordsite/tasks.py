from django.core.management import call_command
from django.utils import timezone

from games.services.sweeping import sweep_stale_turns
from players import outages
from players.queueing import task


@task
def sweep() -> None:
    sweep_stale_turns()
    outages.note_sweep_finished(timezone.now())


@task
def clear_sessions() -> None:
    call_command("clearsessions")
