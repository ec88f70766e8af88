from typing import Any

from celery import signals

from games.services import bots, invitations, reminders, reviews
from players.queueing import task


@task
def move_bot(game_id: int) -> None:
    bots.take_bot_turn(game_id)


@task
def review_turn(game_id: int, turn: int) -> None:
    reviews.review_turn(game_id, turn)


@task
def queue_lost_thinking() -> None:
    """Runs with the other sweeps, and only queues: the thinking is left to the slow worker."""
    bots.queue_lost_turns()
    reviews.queue_lost_reviews()


@task
def remind_of_deadlines() -> None:
    reminders.remind_of_deadlines()


@task
def forget_old_invitations() -> None:
    invitations.forget_old_invitations()


def _warm_slow_worker(instance: Any, **kwargs: object) -> None:
    """Compile or load the kernels now, so that a newcomer's first opponent answers at once."""
    if "slow" in instance.app.amqp.queues.consume_from:
        from games.engine.moves import warm_up

        warm_up()


signals.celeryd_after_setup.connect(_warm_slow_worker)
