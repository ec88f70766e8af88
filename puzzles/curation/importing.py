"""Puts a file's puzzles on the calendar: all of them, or none."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from players.models import Player
from players.refusals import Refused
from puzzles.curation.editing import why_frozen
from puzzles.curation.proposals import Proposal, propose, read_answer, read_grid
from puzzles.curation.sightings import record_sightings
from puzzles.curation.spelled_dates import (
    FIRST_DATE,
    LAST_DATE,
    AmbiguousOrder,
    Order,
    read_column,
)
from puzzles.curation.spreadsheet import Row, UnreadableFile, read_rows
from puzzles.curation.verdicts import repeat_warning
from puzzles.lexicons import Standard, current_standard
from puzzles.models import Puzzle
from puzzles.publishing import publish_due
from puzzles.schedule import NO_REPEAT_WITHIN, calendar_lock, copy_to_drafts, rewrite

_MAX_GRIDS_TO_DRAW = 1_000


class BadImport(Exception):
    """One message for each bad row, or one for the file."""

    def __init__(self, *problems: str) -> None:
        super().__init__()
        self.problems = problems


class OrderNeeded(Exception):
    """The file does not show whether days or months come first. Its text is the question."""

    def __init__(self, question: str, readings: dict[Order, date]) -> None:
        super().__init__(question)
        self.readings = readings


class ConsentNeeded(Exception):
    """The file would replace puzzles that editors chose. Its text names their dates."""


@dataclass(slots=True)
class Report:
    added: int = 0
    replaced: int = 0
    skipped: int = 0
    warnings: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return _("Added: %(added)d. Replaced: %(replaced)d. Already there: %(skipped)d.") % {
            "added": self.added,
            "replaced": self.replaced,
            "skipped": self.skipped,
        }


@dataclass(slots=True)
class _Entry:
    number: int
    day: date
    answer: str
    grid: str
    proposal: Proposal | None = None

    def matches(self, puzzle: Puzzle | None) -> bool:
        return (
            puzzle is not None and puzzle.answer == self.answer and self.grid in ("", puzzle.grid)
        )


@sensitive_variables()
def import_puzzles(
    data: bytes, editor: Player | None, order: Order | None = None, replace: bool = False
) -> Report:
    """Raises BadImport, or OrderNeeded or ConsentNeeded for the caller to ask and call again."""
    problems: dict[int, str] = {}
    entries = _read(data, order, problems)
    standard = current_standard()
    # Judging takes time, so it comes before the lock. What depends on the calendar is asked again.
    _judge(entries, standard, problems)
    with calendar_lock():
        days = [entry.day for entry in entries]
        present = {p.date: p for p in Puzzle.objects.select_for_update().filter(date__in=days)}
        changes = [entry for entry in entries if not entry.matches(present.get(entry.day))]
        for entry in changes:
            if entry.day in present and (reason := why_frozen(present[entry.day])):
                problems[entry.number] = reason
            elif not entry.proposal:
                problems.setdefault(entry.number, _("The calendar has just changed. Try again."))
        if problems:
            raise BadImport(*(_about(number, problems[number]) for number in sorted(problems)))
        if not replace:
            _require_consent([present[e.day] for e in changes if e.day in present])

        report = Report(skipped=len(entries) - len(changes))
        for entry in changes:
            present[entry.day] = _save(entry, present.get(entry.day), standard, report)
        repeated = _warn_of_repeats(changes, report)
        if editor:
            record_sightings(editor, [*present.values(), *repeated])
        publish_due(standard)
    return report


def _about(number: int, text: str) -> str:
    return _("Row %(row)d: %(text)s") % {"row": number, "text": text}


def _read(data: bytes, order: Order | None, problems: dict[int, str]) -> list[_Entry]:
    try:
        rows = read_rows(data)
        days = read_column([row.date for row in rows], order)
    except UnreadableFile as error:
        raise BadImport(str(error)) from None
    except AmbiguousOrder as doubt:
        row = rows[doubt.index]
        question = _("“%(cell)s” can be read as more than one date.") % {"cell": row.date}
        raise OrderNeeded(_about(row.number, question), doubt.readings) from None

    entries: dict[date, _Entry] = {}
    for row, day in zip(rows, days, strict=True):
        try:
            entry = _entry(row, day)
        except Refused as refusal:
            problems[row.number] = str(refusal)
            continue
        first = entries.setdefault(entry.day, entry)
        if (first.answer, first.grid) != (entry.answer, entry.grid):
            problems[row.number] = _("Row %(row)d has the same date.") % {"row": first.number}
    return list(entries.values())


def _entry(row: Row, day: date | None) -> _Entry:
    if not row.date:
        raise Refused(_("The date is missing."))
    if not day:
        raise Refused(
            _(
                "“%(cell)s” is not a date from %(first)d to %(last)d, or not in the same order "
                "as the others. Write it like 2027-01-31."
            )
            % {"cell": row.date[:40], "first": FIRST_DATE.year, "last": LAST_DATE.year}
        )
    answer = read_answer(row.answer)
    return _Entry(row.number, day, answer, read_grid(row.grid, answer))


def _judge(entries: list[_Entry], standard: Standard, problems: dict[int, str]) -> None:
    present = {p.date: p for p in Puzzle.objects.filter(date__in=[e.day for e in entries])}
    changes = [entry for entry in entries if not entry.matches(present.get(entry.day))]
    if sum(not entry.grid for entry in changes) > _MAX_GRIDS_TO_DRAW:
        raise BadImport(
            _("More than %(limit)d rows need a grid. Split the file and import each part.")
            % {"limit": _MAX_GRIDS_TO_DRAW}
        )
    for entry in changes:
        try:
            entry.proposal = propose(entry.day, entry.answer, entry.grid, standard)
            entry.proposal.require_publishable()
        except Refused as refusal:
            problems[entry.number] = str(refusal)


def _require_consent(replaced: list[Puzzle]) -> None:
    days = sorted(p.date for p in replaced if p.date and p.chosen_by_editor)
    if days:
        raise ConsentNeeded(
            _("An editor has already chosen a puzzle for: %(dates)s.")
            % {"dates": "; ".join(map(date_format, days))}
        )


def _save(entry: _Entry, old: Puzzle | None, standard: Standard, report: Report) -> Puzzle:
    assert entry.proposal
    if old and old.chosen_by_editor:
        copy_to_drafts(old)
    report.replaced += old is not None
    report.added += old is None
    report.warnings += [_about(entry.number, warning) for warning in entry.proposal.warnings]
    puzzle = old or Puzzle(date=entry.day)
    rewrite(puzzle, entry.answer, entry.proposal.state.grid, standard, by_editor=True)
    return puzzle


def _warn_of_repeats(changes: list[_Entry], report: Report) -> list[Puzzle]:
    """Returns the puzzles that the warnings name, whose answers they give away."""
    by_answer = defaultdict(list)
    for puzzle in Puzzle.objects.filter(answer__in={e.answer for e in changes}).order_by("-date"):
        by_answer[puzzle.answer].append(puzzle)
    named = []
    for entry in changes:
        for puzzle in by_answer[entry.answer]:
            if (
                puzzle.date
                and puzzle.date != entry.day
                and abs(puzzle.date - entry.day) <= NO_REPEAT_WITHIN
            ):
                report.warnings.append(_about(entry.number, repeat_warning(puzzle.date)))
                named.append(puzzle)
                break
    return named
