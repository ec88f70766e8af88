from players import changes
from players.notices import delivery
from players.queueing import task


@task
def fold_changes() -> None:
    changes.fold()


@task
def send_notices() -> None:
    delivery.send_due()


@task
def forget_old_notices() -> None:
    delivery.forget_old()
