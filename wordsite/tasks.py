from django.core.management import call_command
from django.utils import timezone

from players import outages
from players.queueing import task


@task
def sweep() -> None:
    outages.note_sweep_finished(timezone.now())


@task
def clear_sessions() -> None:
    call_command("clearsessions")
