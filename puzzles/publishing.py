"""Keeps the calendar full, checked and published. Safe to run twice, late or at once.

Nothing here logs an answer or a grid: whoever reads the logs may play too.
"""

import logging
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from puzzles.lexicons import Standard, current_standard
from puzzles.models import Attempt, PoolAnswer, Puzzle
from puzzles.rules.fairness import check_puzzle
from puzzles.schedule import (
    NO_REPEAT_WITHIN,
    PoolExhausted,
    calendar_lock,
    copy_to_drafts,
    days_between,
    earliest_today,
    latest_today,
    regenerate,
    rewrite,
)

logger = logging.getLogger(__name__)

DAYS_SCHEDULED = 14
# So long before its date begins in the far east, which lets a worker be down for a night.
_HEAD_START = timedelta(hours=12)


def sweep() -> None:
    """See that today, in every time zone, and the next two weeks have a sound puzzle."""
    now = timezone.now()
    standard = current_standard()
    _recheck_stale(standard, now)
    fill_gaps(coming_days(DAYS_SCHEDULED, now))


def coming_days(days: int, now: datetime) -> list[date]:
    """Every date that is today somewhere, and `days` more."""
    return days_between(earliest_today(now), latest_today(now) + timedelta(days))


def fill_gaps(days: Iterable[date]) -> list[date]:
    """Generate a puzzle for each of `days` that has none, and publish what is due.

    Returns the dates that are still empty.
    """
    standard = current_standard()
    wanted = set(days)
    taken = Puzzle.objects.filter(date__in=wanted).values_list("date", flat=True)
    gaps = sorted(wanted.difference(taken))
    if gaps:
        standard.lexicon  # noqa: B018 - slow the first time, so built before taking the lock
    empty = []
    for index, day in enumerate(gaps):
        try:
            with calendar_lock():
                if not Puzzle.objects.filter(date=day).exists():
                    regenerate(Puzzle(date=day), standard)
        except PoolExhausted:
            logger.error("No unused answer is left for %s. Add words to the answer pool.", day)
            empty += gaps[index:]
            break
        except Exception:
            logger.exception("Could not generate the puzzle for %s", day)
            empty.append(day)
    publish_due(standard)
    return empty


def publish_due(standard: Standard) -> None:
    """Publish the puzzles whose date is near, if they have passed under `standard`."""
    now = timezone.now()
    due = Puzzle.objects.filter(
        published_at=None,
        date__lte=latest_today(now + _HEAD_START),
        checked_against=standard.digest,
    )
    if due.exists():
        with calendar_lock():
            due.update(published_at=now)


def _answer_is_spent() -> Q:
    """Since the puzzle was generated, an editor has retired its answer or used it near by."""
    in_pool = PoolAnswer.objects.filter(word=OuterRef("answer"), in_use=True)
    used = Puzzle.objects.filter(
        chosen_by_editor=True,
        answer=OuterRef("answer"),
        date__gte=OuterRef("date") - NO_REPEAT_WITHIN,
        date__lte=OuterRef("date") + NO_REPEAT_WITHIN,
    )
    begun = Attempt.objects.filter(puzzle=OuterRef("pk"))
    return Q(~Exists(begun), ~Exists(in_pool) | Exists(used), chosen_by_editor=False)


def _recheck_stale(standard: Standard, now: datetime) -> None:
    stale = Puzzle.objects.filter(
        Q(published_at=None, date__isnull=False) | Q(date__gte=earliest_today(now)),
        ~Q(checked_against=standard.digest) | _answer_is_spent(),
        withdrawn_at=None,
    )
    for pk, day in stale.order_by("date").values_list("pk", "date"):
        try:
            standard.lexicon  # noqa: B018
            with calendar_lock():
                if puzzle := Puzzle.objects.select_for_update().filter(pk=pk, date=day).first():
                    _recheck(puzzle, standard)
        except Exception:
            logger.exception("Could not check the puzzle for %s again", day)


@sensitive_variables()
def _recheck(puzzle: Puzzle, standard: Standard) -> None:
    assert puzzle.date
    findings = check_puzzle(puzzle.start, standard.lexicon)
    broken = next((finding.rule.value for finding in findings if finding.refuses), "")
    if puzzle.attempts.exists():
        # Too late to change. The calendar asks an editor whether to withdraw it.
        puzzle.broken_rule = broken
        puzzle.checked_against = standard.digest
        puzzle.save(update_fields=["broken_rule", "checked_against"])
        return

    if puzzle.chosen_by_editor:
        sound = not broken
    else:
        spent = Puzzle.objects.filter(_answer_is_spent(), pk=puzzle.pk).exists()
        sound = not spent and all(finding.passed for finding in findings)
    if sound:
        rewrite(puzzle, puzzle.answer, puzzle.grid, standard, by_editor=puzzle.chosen_by_editor)
        return

    logger.warning("The puzzle for %s no longer passes its checks and is replaced", puzzle.date)
    if puzzle.chosen_by_editor:
        copy_to_drafts(puzzle, broken)
    try:
        regenerate(puzzle, standard)
    except PoolExhausted:
        puzzle.delete()  # a gap breaks no streak; a bad puzzle would
