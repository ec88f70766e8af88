"""Puts a file's puzzles on the calendar: all of them, or none."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from django.contrib.admin.models import ADDITION, CHANGE
from django.db.models import Exists, OuterRef
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from core.batches import batches
from core.refusals import Refused
from players.models import Player
from players.writing import insert_all
from puzzles.curation.clues import can_spell, count_as_seen, hidden_from, try_words
from puzzles.curation.editing import why_frozen
from puzzles.curation.proposals import Proposal, propose, read_answer, read_grid
from puzzles.curation.sightings import add_sightings
from puzzles.curation.spelled_dates import (
    FIRST_DATE,
    LAST_DATE,
    AmbiguousOrder,
    Order,
    read_column,
)
from puzzles.curation.spreadsheet import Row, read_rows
from puzzles.curation.verdicts import repeat_warning
from puzzles.models import AnswerSighting, Attempt, Puzzle
from puzzles.queries.lexicons import Standard, current_standard
from puzzles.rules.languages import Language
from puzzles.services.publishing import publish_due
from puzzles.services.schedule import NO_REPEAT_WITHIN, calendar_lock, copy_to_drafts
from words.importing.tables import BadFile
from words.services import history

_MAX_GRIDS_TO_DRAW = 1_000
_LOG_AT_ONCE = 500
_REWRITTEN = ["answer", "grid", "edition_id", "chosen_by_editor", "checked_against", "broken_rule"]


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
    notes: list[str] = field(default_factory=list)  # of the ranks that it cost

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
    language: Language,
    data: bytes,
    editor: Player | None,
    order: Order | None = None,
    replace: bool = False,
    choices: Mapping[str, str] | None = None,
) -> Report:
    """Raises BadImport, or ChoiceNeeded, OrderNeeded or ConsentNeeded for the caller to ask."""
    problems: dict[int, str] = {}
    entries = _read(language, data, order, choices, problems)
    try:
        changes, old, drafts = _put_on_calendar(language, entries, editor, replace, problems)
    except (BadImport, ConsentNeeded):
        _count_guesses(language, entries, editor)
        raise
    _write_history(language, editor, changes, old, drafts)
    replaced = sum(entry.day in old for entry in changes)
    report = Report(len(changes) - replaced, replaced, len(entries) - len(changes))
    for entry in changes:
        assert entry.proposal
        report.warnings += [_about(entry.number, warning) for warning in entry.proposal.warnings]
    report.notes = try_words(language, editor, {entry.answer for entry in changes})
    _warn_of_repeats(language, changes, report)
    return report


@sensitive_variables()
def _put_on_calendar(
    language: Language,
    entries: list[_Entry],
    editor: Player | None,
    replace: bool,
    problems: dict[int, str],
) -> tuple[list[_Entry], dict[date | None, Puzzle], list[Puzzle]]:
    """The entries that changed something, the puzzles that were there, and the new drafts."""
    standard = current_standard(language)
    # Judging takes time, so it comes before the lock. What depends on the calendar is asked again.
    _judge(entries, standard, problems)
    digest = standard.digest
    rows = {entry.day: _row(entry.proposal, digest) for entry in entries if entry.proposal}
    dated = Puzzle.objects.of(language).filter(date__in=[entry.day for entry in entries])
    played = dated.filter(Exists(Attempt.objects.filter(puzzle=OuterRef("pk"))))
    with calendar_lock():
        old = {puzzle.date: puzzle for puzzle in dated.select_for_update()}
        begun = set(played.values_list("date", flat=True))
        changes = [entry for entry in entries if not entry.matches(old.get(entry.day))]
        for entry in changes:
            if entry.day in old and (reason := why_frozen(old[entry.day], entry.day in begun)):
                problems[entry.number] = str(reason)
            elif not entry.proposal:
                problems.setdefault(entry.number, _("The calendar has just changed. Try again."))
        if problems:
            raise BadImport(*(_about(number, problems[number]) for number in sorted(problems)))
        replaced = [old[entry.day] for entry in changes if entry.day in old]
        if not replace:
            _require_consent(replaced)

        drafts = copy_to_drafts([puzzle for puzzle in replaced if puzzle.chosen_by_editor])
        other_answer = [p.pk for p in replaced if p.answer != rows[p.start.date].answer]
        AnswerSighting.objects.filter(puzzle__in=other_answer).delete()
        insert_all(
            [rows[entry.day] for entry in changes], unique=["date", "language"], update=_REWRITTEN
        )
        add_sightings(editor, dated.only("pk"))
        publish_due(standard)
    return changes, old, drafts


def _count_guesses(language: Language, entries: list[_Entry], editor: Player | None) -> None:
    """A refusal leaves out the rows that are already there, and so tells a right guess."""
    guesses = {entry.day: [language.bits(entry.answer)] for entry in entries}
    puzzles = hidden_from(language, editor).filter(date__in=guesses)
    count_as_seen(editor, [p for p in puzzles if can_spell(p, guesses[p.start.date])])


def _about(number: int, text: str) -> str:
    return _("Row %(row)d: %(text)s") % {"row": number, "text": text}


def _read(
    language: Language,
    data: bytes,
    order: Order | None,
    choices: Mapping[str, str] | None,
    problems: dict[int, str],
) -> list[_Entry]:
    try:
        rows = read_rows(data, choices)
        days = read_column([row.date for row in rows], order)
    except BadFile as error:
        raise BadImport(str(error)) from None
    except AmbiguousOrder as doubt:
        row = rows[doubt.index]
        question = _("“%(cell)s” can be read as more than one date.") % {"cell": row.date}
        raise OrderNeeded(_about(row.number, question), doubt.readings) from None

    entries: dict[date, _Entry] = {}
    for row, day in zip(rows, days, strict=True):
        try:
            entry = _entry(language, row, day)
        except Refused as refusal:
            problems[row.number] = str(refusal)
            continue
        first = entries.setdefault(entry.day, entry)
        if (first.answer, first.grid) != (entry.answer, entry.grid):
            problems[row.number] = _("Row %(row)d has the same date.") % {"row": first.number}
    return list(entries.values())


def _entry(language: Language, row: Row, day: date | None) -> _Entry:
    if not row.date:
        raise Refused(_("The date is missing."), "no_date")
    if not day:
        raise Refused(
            _(
                "“%(cell)s” is not a date from %(first)d to %(last)d, or not in the same order "
                "as the others. Write it like 2027-01-31."
            ),
            "bad_date",
            cell=row.date[:40],
            first=FIRST_DATE.year,
            last=LAST_DATE.year,
        )
    answer = read_answer(language, row.answer)
    return _Entry(row.number, day, answer, read_grid(language, row.grid, answer))


def _judge(entries: list[_Entry], standard: Standard, problems: dict[int, str]) -> None:
    present = {
        p.date: p
        for p in Puzzle.objects.of(standard.language).filter(date__in=[e.day for e in entries])
    }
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


def _row(proposal: Proposal, digest: str) -> Puzzle:
    return Puzzle(
        language=proposal.state.language.code,
        date=proposal.state.date,
        answer=proposal.state.answer,
        grid=proposal.state.grid,
        chosen_by_editor=True,
        edition_id=proposal.standard.edition_id,
        checked_against=digest,
    )


def _write_history(
    language: Language,
    editor: Player | None,
    changes: list[_Entry],
    old: dict[date | None, Puzzle],
    drafts: list[Puzzle],
) -> None:
    saved = list(Puzzle.objects.of(language).filter(date__in=[entry.day for entry in changes]))
    for puzzles, note, flag in [
        ([p for p in saved if p.date not in old], _("Imported."), ADDITION),
        ([p for p in saved if p.date in old], _("Imported over the puzzle that was here."), CHANGE),
        (drafts, _("Taken off the calendar by an import."), ADDITION),
    ]:
        for batch in batches(puzzles, _LOG_AT_ONCE):
            history.log(editor, batch, note, flag)


def _warn_of_repeats(language: Language, changes: list[_Entry], report: Report) -> None:
    """This gives the other dates' answers away, so `try_words` comes first."""
    by_answer = defaultdict(list)
    for puzzle in (
        Puzzle.objects.of(language).filter(answer__in={e.answer for e in changes}).order_by("-date")
    ):
        by_answer[puzzle.answer].append(puzzle)
    for entry in changes:
        for puzzle in by_answer[entry.answer]:
            if (
                puzzle.date
                and puzzle.date != entry.day
                and abs(puzzle.date - entry.day) <= NO_REPEAT_WITHIN
            ):
                report.warnings.append(_about(entry.number, repeat_warning(puzzle.date)))
                break
