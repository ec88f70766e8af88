"""What every change to the calendar shares: its lock, its dates and the drawing of puzzles.

On SQLite the lock holds up every move. So grids are drawn and checked before it is taken, and the
change then looks again at what it relied on.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import wraps
from itertools import islice
from random import SystemRandom
from typing import ParamSpec, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet
from django.views.decorators.debug import sensitive_variables

from puzzles.models import AnswerSighting, PoolAnswer, Puzzle
from puzzles.queries.lexicons import Standard
from puzzles.rules.attempt import State
from puzzles.rules.days import FIRST_ZONE, LAST_ZONE
from puzzles.rules.fairness import check_answer
from puzzles.rules.generator import generate
from puzzles.rules.languages import Language

# The operating system's generator: nothing that has been published tells what comes next.
SECRET_RANDOM = SystemRandom()

NO_REPEAT_WITHIN = timedelta(days=731)
FEW_ANSWERS = 60

_P = ParamSpec("_P")
_T = TypeVar("_T")
_LOCK = int.from_bytes(b"wordif")


class Outdated(Exception):
    """The calendar changed between preparing a change and taking the lock."""


@dataclass(frozen=True, slots=True)
class Draw:
    """A generated puzzle that is not saved yet."""

    state: State
    standard: Standard
    from_few: bool  # so few answers were free that whoever reads the pool could tell which it is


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


def puzzles_near(language: Language, day: date) -> QuerySet[Puzzle]:
    """Those whose answers are too recent, or too soon, to be used on `day`."""
    return Puzzle.objects.of(language).filter(
        date__range=(day - NO_REPEAT_WITHIN, day + NO_REPEAT_WITHIN)
    )


def until_current(change: Callable[_P, _T]) -> Callable[_P, _T]:
    """Begins `change` again whenever it is `Outdated`, which means that another has got through."""

    @wraps(change)
    def repeated(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        while True:
            with suppress(Outdated):
                return change(*args, **kwargs)

    return repeated


def free_answers(language: Language, day: date) -> QuerySet[PoolAnswer]:
    taken = (puzzles_near(language, day) | Puzzle.objects.of(language).filter(date=None)).values(
        "answer"
    )
    return PoolAnswer.objects.usable(language).exclude(word__in=taken)


@sensitive_variables()
def draw(day: date, standard: Standard) -> Draw | None:
    """A fair puzzle, or None if every answer is retired, blocked, unfit or used near `day`."""
    lexicon = standard.lexicon
    answers = list(free_answers(standard.language, day).values_list("word", flat=True))
    SECRET_RANDOM.shuffle(answers)
    fit = (word for word in answers if all(f.passed for f in check_answer(word, lexicon)))
    from_few = len(list(islice(fit, FEW_ANSWERS))) < FEW_ANSWERS
    state = generate(day, answers, lexicon, SECRET_RANDOM)
    return Draw(state, standard, from_few) if state else None


@sensitive_variables()
def rewrite(puzzle: Puzzle, answer: str, grid: str, standard: Standard, *, by_editor: bool) -> None:
    """Save a puzzle that has passed its checks under `standard`."""
    if puzzle.pk and answer != puzzle.answer:
        puzzle.sightings.all().delete()
    puzzle.answer, puzzle.grid, puzzle.chosen_by_editor = answer, grid, by_editor
    puzzle.language, puzzle.edition_id = standard.language.code, standard.edition_id
    puzzle.checked_against = standard.digest
    puzzle.broken_rule = ""
    puzzle.save()


def copy_to_drafts(puzzles: Sequence[Puzzle], broken_rule: str = "") -> list[Puzzle]:
    """Keep editors' work before its dates are given to other puzzles. Returns the drafts."""
    drafts = Puzzle.objects.bulk_create(
        Puzzle(
            language=puzzle.language,
            answer=puzzle.answer,
            grid=puzzle.grid,
            edition_id=puzzle.edition_id,
            chosen_by_editor=True,
            broken_rule=broken_rule,
            taken_from=puzzle.date,
        )
        for puzzle in puzzles
    )
    copies = {puzzle.pk: draft.pk for puzzle, draft in zip(puzzles, drafts, strict=True)}
    seen = defaultdict(list)
    sightings = AnswerSighting.objects.filter(puzzle__in=copies)
    for original, player, shown in sightings.values_list("puzzle", "player", "shown"):
        seen[player, shown].append(copies[original])
    for (player, shown), ids in seen.items():
        AnswerSighting.objects.add_all(ids, [player], shown=shown)
    return drafts
