from core.queueing import task
from games.services import (
    bots,
    invitations,
    matching,
    reminders,
    reports,
    retries,
    review_backlog,
    reviews,
    sparring,
)


@task
def move_bot(game_id: int) -> None:
    bots.take_bot_turn(game_id)


@task
def spar(game_id: int) -> None:
    sparring.spar(game_id, bots.take_bot_turn)


@task
def review_turn(game_id: int, turn: int) -> None:
    reviews.review_turn(game_id, turn)


@task
def weigh_try(game_id: int, turn: int, tiles: str, player_id: int) -> None:
    retries.answer_try(game_id, turn, tiles, player_id)


@task
def queue_lost_thinking() -> None:
    """Runs with the other sweeps, and only queues: the thinking is left to the slow worker."""
    bots.queue_lost_turns()
    sparring.keep_going()
    review_backlog.take_up_games()


@task
def resume_thinking() -> None:
    """For a slow worker that has just found its broker."""
    bots.queue_every_turn()
    sparring.keep_going()
    reviews.resume()


@task
def remind_of_deadlines() -> None:
    reminders.remind_of_deadlines()


@task
def sweep_lobby() -> None:
    matching.sweep()


@task
def forget_old_invitations() -> None:
    invitations.forget_old_invitations()


@task
def erase_expired_reports() -> None:
    reports.erase_expired()
