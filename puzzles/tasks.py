from players.queueing import task
from puzzles import publishing


@task
def publish() -> None:
    publishing.sweep()
