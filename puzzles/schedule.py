"""What every change to the calendar shares: its lock, its dates and the drawing of puzzles."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from random import SystemRandom

from django.db import connection, transaction
from django.db.models import QuerySet
from django.views.decorators.debug import sensitive_variables

from puzzles.lexicons import Standard
from puzzles.models import AnswerSighting, PoolAnswer, Puzzle
from puzzles.rules.days import FIRST_ZONE, LAST_ZONE
from puzzles.rules.generator import generate

# The operating system's generator: nothing that has been published tells what comes next.
SECRET_RANDOM = SystemRandom()

NO_REPEAT_WITHIN = timedelta(days=731)

_LOCK = int.from_bytes(b"wordif")


class PoolExhausted(Exception):
    """Every answer in the pool is retired, blocked, unfit or used within two years."""


def earliest_today(now: datetime) -> date:
    """The date in the far west. Every date before it has ended everywhere."""
    return now.astimezone(LAST_ZONE).date()


def latest_today(now: datetime) -> date:
    """The date in the far east. No date after it has begun anywhere."""
    return now.astimezone(FIRST_ZONE).date()


def days_between(first: date, last: date) -> list[date]:
    """Both included."""
    return [first + timedelta(offset) for offset in range((last - first).days + 1)]


@contextmanager
def calendar_lock() -> Iterator[None]:
    """A transaction in which nobody else changes the calendar.

    Row locks would not do: an empty date has no row, and no answer may go to two dates at once.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":  # SQLite has one writer at a time anyway
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
        yield


def puzzles_near(day: date) -> QuerySet[Puzzle]:
    """Those whose answers are too recent, or too soon, to be used on `day`."""
    return Puzzle.objects.filter(date__range=(day - NO_REPEAT_WITHIN, day + NO_REPEAT_WITHIN))


def fresh_answers(day: date) -> list[str]:
    """The pool's answers that are free on `day`, in a secret order."""
    taken = (puzzles_near(day) | Puzzle.objects.filter(date=None)).values("answer")
    answers = list(
        PoolAnswer.objects.filter(in_use=True)
        .exclude(word__in=taken)
        .values_list("word", flat=True)
    )
    SECRET_RANDOM.shuffle(answers)
    return answers


@sensitive_variables()
def regenerate(puzzle: Puzzle, standard: Standard) -> None:
    """Give a dated puzzle, new or not yet begun, a fresh answer and a fair grid. Hold the lock.

    The row stays, and with it the time at which its date was published.
    """
    assert puzzle.date
    drawn = generate(puzzle.date, fresh_answers(puzzle.date), standard.lexicon, SECRET_RANDOM)
    if drawn is None:
        raise PoolExhausted
    rewrite(puzzle, drawn.answer, drawn.grid, standard, by_editor=False)


@sensitive_variables()
def rewrite(puzzle: Puzzle, answer: str, grid: str, standard: Standard, *, by_editor: bool) -> None:
    """Save a puzzle that has passed its checks under `standard`."""
    if puzzle.pk and answer != puzzle.answer:
        puzzle.sightings.all().delete()
    puzzle.answer, puzzle.grid, puzzle.chosen_by_editor = answer, grid, by_editor
    puzzle.edition_id = standard.edition_id
    puzzle.checked_against = standard.digest
    puzzle.broken_rule = ""
    puzzle.save()


def copy_to_drafts(puzzle: Puzzle, broken_rule: str = "") -> None:
    """Keep an editor's work before its date is given to another puzzle."""
    draft = Puzzle.objects.create(
        answer=puzzle.answer,
        grid=puzzle.grid,
        edition_id=puzzle.edition_id,
        chosen_by_editor=True,
        broken_rule=broken_rule,
    )
    AnswerSighting.objects.bulk_create(
        AnswerSighting(puzzle=draft, player_id=seen.player_id, at=seen.at)
        for seen in puzzle.sightings.all()
    )
