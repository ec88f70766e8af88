from django.utils import timezone

from core.queueing import task
from puzzles.services import attempts, guests, publishing, reminders


@task
def publish() -> None:
    publishing.sweep()


@task
def expire_attempts() -> None:
    attempts.sweep_overdue(timezone.now())


@task
def remind_of_streaks() -> None:
    reminders.remind_of_streaks(timezone.now())


@task
def forget_guests() -> None:
    guests.forget_guests(timezone.now())
