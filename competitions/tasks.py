from competitions.models import Entry
from competitions.services import entries, running
from core.queueing import task


@task
def run_leagues() -> None:
    running.run_leagues()


@task
def run_tournaments() -> None:
    running.run_tournaments()


@task
def drop_departed() -> None:
    entries.drop_departed(Entry.objects.all())
    entries.drop_overtaken()
