from players import changes
from players.queueing import task


@task
def fold_changes() -> None:
    changes.fold()
