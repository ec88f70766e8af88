"""Keeps the calendar full, checked and published. Safe to run twice, late or at once.

Nothing here logs an answer or a grid: whoever reads the logs may play too.
"""

import logging
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from django.contrib.admin.models import ADDITION
from django.db import OperationalError
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from core.batches import paced
from players.models import Player
from puzzles.curation.sightings import add_sightings
from puzzles.models import Attempt, PoolAnswer, Puzzle
from puzzles.queries.lexicons import Standard, current_standard
from puzzles.rules.fairness import check_puzzle
from puzzles.rules.languages import LANGUAGES, Language
from puzzles.services.schedule import (
    NO_REPEAT_WITHIN,
    Draw,
    Outdated,
    calendar_lock,
    copy_to_drafts,
    days_between,
    draw,
    earliest_today,
    free_answers,
    latest_today,
    rewrite,
    until_current,
)
from words.services import history

logger = logging.getLogger(__name__)

DAYS_SCHEDULED = 14
# So long before its date begins in the far east, which lets a worker be down for a night.
_HEAD_START = timedelta(hours=12)


def sweep(*, today_only: bool = False) -> None:
    """Keep up every language's calendar. One that fails does not hold up the others."""
    for language in LANGUAGES.values():
        try:
            keep_up(language, today_only=today_only)
        except OperationalError:
            raise
        except Exception:
            logger.exception("Could not keep up the calendar of %s", language.title)


def keep_up(language: Language, *, today_only: bool = False) -> None:
    """See that today, in every time zone, and the next two weeks have a sound puzzle."""
    now = timezone.now()
    _recheck_stale(current_standard(language), now)
    fill_gaps(language, coming_days(0 if today_only else DAYS_SCHEDULED, now))


def languages_with_a_gap(now: datetime) -> list[str]:
    """The codes of those that have published no puzzle for a date that is today somewhere."""
    todays = coming_days(0, now)
    published = Puzzle.objects.filter(date__in=todays, published_at__isnull=False)
    counts = Counter(published.values_list("language", flat=True))
    return [code for code in LANGUAGES if counts[code] < len(todays)]


def coming_days(days: int, now: datetime) -> list[date]:
    """Every date that is today somewhere, and `days` more."""
    return days_between(earliest_today(now), latest_today(now) + timedelta(days))


def fill_gaps(
    language: Language, days: Iterable[date], editor: Player | None = None, note: str = ""
) -> list[date]:
    """Generate a puzzle for each of `days` that has none, and publish what is due.

    Returns the dates that are still empty. A `note` goes into each new puzzle's history.
    """
    wanted = set(days)
    taken = Puzzle.objects.of(language).filter(date__in=wanted).values_list("date", flat=True)
    gaps = sorted(wanted.difference(taken))
    empty = []
    for index, day in enumerate(gaps):
        try:
            if not _fill(language, day, editor, note):
                logger.error(
                    "No unused answer is left for %s (%s). Add words to the answer pool.",
                    day,
                    language.code,
                )
                empty += gaps[index:]
                break
        except OperationalError:
            raise  # The other days would fare no better, and the caller names the cause.
        except Exception:
            logger.exception("Could not generate the puzzle for %s (%s)", day, language.code)
            empty.append(day)
    publish_due(current_standard(language))
    return empty


@until_current
@sensitive_variables()
def _fill(language: Language, day: date, editor: Player | None, note: str) -> bool:
    """Whether the date now has a puzzle."""
    drawn = draw(day, current_standard(language))
    with calendar_lock():
        if Puzzle.objects.of(language).filter(date=day).exists():
            return True
        if drawn:
            puzzle = Puzzle(date=day)
            place(puzzle, drawn)
            if note:
                history.log(editor, [puzzle], note, ADDITION)
    return drawn is not None


@sensitive_variables()
def place(puzzle: Puzzle, drawn: Draw) -> None:
    """Save `drawn` as a dated puzzle that is new or not yet begun. Hold the lock.

    The row stays, and with it the time at which its date was published. Raises `Outdated`.
    """
    state = drawn.state
    if not free_answers(state.language, state.date).filter(word=state.answer).exists():
        raise Outdated
    rewrite(puzzle, state.answer, state.grid, drawn.standard, by_editor=False)
    if drawn.from_few:
        add_sightings(None, [puzzle])


def keep_as_draft(puzzle: Puzzle, editor: Player | None, broken_rule: str = "") -> Puzzle:
    """The draft that an editor's puzzle lives on in, when its date goes to another."""
    [draft] = copy_to_drafts([puzzle], broken_rule)
    note = _("Taken off the calendar for %(date)s.") % {"date": date_format(puzzle.start.date)}
    history.log(editor, [draft], note, ADDITION)
    return draft


def publish_due(standard: Standard) -> None:
    """Publish the puzzles whose date is near, if they have passed under `standard`."""
    now = timezone.now()
    due = Puzzle.objects.of(standard.language).filter(
        published_at=None,
        date__lte=latest_today(now + _HEAD_START),
        checked_against=standard.digest,
    )
    if due.exists():
        with calendar_lock():
            due.update(published_at=now)


def _answer_is_spent() -> Q:
    """Since the puzzle was generated, an editor has retired its answer or used it near by."""
    in_pool = PoolAnswer.objects.filter(
        language=OuterRef("language"), word=OuterRef("answer"), in_use=True
    )
    used = Puzzle.objects.filter(
        chosen_by_editor=True,
        language=OuterRef("language"),
        answer=OuterRef("answer"),
        date__gte=OuterRef("date") - NO_REPEAT_WITHIN,
        date__lte=OuterRef("date") + NO_REPEAT_WITHIN,
    )
    begun = Attempt.objects.filter(puzzle=OuterRef("pk"))
    return Q(~Exists(begun), ~Exists(in_pool) | Exists(used), chosen_by_editor=False)


def _recheck_stale(standard: Standard, now: datetime) -> None:
    stale = Puzzle.objects.of(standard.language).filter(
        Q(published_at=None, date__isnull=False) | Q(date__gte=earliest_today(now)),
        ~Q(checked_against=standard.digest) | _answer_is_spent(),
        withdrawn_at=None,
    )
    for pk, day in paced(stale.order_by("date").values_list("pk", "date")):
        try:
            _recheck(pk, standard)
        except Exception:
            logger.exception(
                "Could not check the puzzle for %s (%s) again", day, standard.language.code
            )


@until_current
@sensitive_variables()
def _recheck(pk: int, standard: Standard) -> None:
    row = Puzzle.objects.filter(pk=pk, date__isnull=False, withdrawn_at=None).annotate(
        begun=Exists(Attempt.objects.filter(puzzle=OuterRef("pk"))), spent=_answer_is_spent()
    )
    if not (puzzle := row.first()):
        return
    facts = _facts(puzzle)
    findings = check_puzzle(puzzle.start, standard.lexicon)
    broken = next((finding.rule.value for finding in findings if finding.refuses), "")
    if puzzle.chosen_by_editor:
        sound = not broken
    else:
        sound = not facts["spent"] and all(finding.passed for finding in findings)
    drawn = None if sound or facts["begun"] else draw(puzzle.start.date, standard)

    with calendar_lock():
        list(Puzzle.objects.select_for_update().filter(pk=pk))  # keeps a first word out
        if _facts(row.first()) != facts:
            raise Outdated
        if facts["begun"]:
            _flag(puzzle, broken, standard)
        elif sound:
            rewrite(puzzle, puzzle.answer, puzzle.grid, standard, by_editor=puzzle.chosen_by_editor)
        else:
            _replace(puzzle, broken, drawn)


def _facts(puzzle: Puzzle | None) -> dict[str, object]:
    """Its columns and annotations."""
    return {k: v for k, v in vars(puzzle).items() if not k.startswith("_")} if puzzle else {}


def _flag(puzzle: Puzzle, broken: str, standard: Standard) -> None:
    """Too late to change. The calendar asks an editor whether to withdraw it."""
    puzzle.broken_rule, puzzle.checked_against = broken, standard.digest
    puzzle.save(update_fields=["broken_rule", "checked_against"])
    if broken:
        # Its notice, beside the latest change to the word lists, gives the answer away.
        add_sightings(None, [puzzle])


def _replace(puzzle: Puzzle, broken: str, drawn: Draw | None) -> None:
    name = str(puzzle)
    if puzzle.chosen_by_editor:
        add_sightings(None, [keep_as_draft(puzzle, None, broken)])  # it gets such a notice too
    if drawn:
        place(puzzle, drawn)
        history.log(None, [puzzle], _("Replaced, because it no longer passed its checks."))
    else:
        puzzle.delete()  # a gap breaks no streak; a bad puzzle would
    logger.warning("The puzzle for %s no longer passes its checks and is replaced", name)
