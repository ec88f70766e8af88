"""Training's work on the slow worker, in short pieces that give way to bots."""

from core.queueing import enqueue
from games.queries.thinking import bots_are_waiting
from training.services import mistakes, stock

# A piece that has gone to the back of the queue this often is left for the next sweep.
_MOST_YIELDS = 10


def sweep() -> None:
    """Only queues: the engine is left to the slow worker."""
    stock.restock()
    mistakes.queue_unweighed()


def mine(language: str, yields: int) -> None:
    if not _gives_way("training.tasks.mine", language, yields) and stock.mine(language):
        enqueue("training.tasks.mine", language)


def weigh_mistake(mistake_id: int, yields: int) -> None:
    if not _gives_way("training.tasks.weigh_mistake", mistake_id, yields):
        mistakes.weigh(mistake_id)


def _gives_way(task: str, subject: int | str, yields: int) -> bool:
    if not bots_are_waiting():
        return False
    if yields < _MOST_YIELDS:
        enqueue(task, subject, yields + 1)
    return True
