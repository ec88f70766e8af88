"""An editor's changes to the calendar. Each refuses with `Refused` and then changes nothing."""

from dataclasses import dataclass
from datetime import date, datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from core.refusals import Illegal, Refused, Stale
from players.models import Player
from puzzles.curation.clues import count_as_seen, try_words
from puzzles.curation.proposals import Proposal, propose
from puzzles.curation.sightings import add_sightings
from puzzles.curation.spelled_dates import LAST_DATE
from puzzles.curation.verdicts import fault
from puzzles.models import Puzzle
from puzzles.queries.lexicons import Standard, current_standard
from puzzles.refusals import IllegalStep
from puzzles.rules.attempt import State, Step, replay, take_step
from puzzles.rules.languages import Language
from puzzles.services.attempts import Dictionary
from puzzles.services.publishing import fill_gaps, keep_as_draft, place, publish_due
from puzzles.services.schedule import (
    Draw,
    Outdated,
    calendar_lock,
    draw,
    earliest_today,
    rewrite,
    until_current,
)


@dataclass(frozen=True, slots=True)
class Outcome:
    puzzle: Puzzle
    displaced: Puzzle | None  # the one that had its date, wherever that is now
    notes: list[str]  # for the editor: on which other puzzles this cost them their rank


def why_frozen(puzzle: Puzzle, begun: bool | None = None) -> Refused | None:
    """Why the puzzle can no longer be changed, or None if it can. `begun` saves a query."""
    if puzzle.withdrawn_at:
        wording = _("The puzzle for %(date)s was withdrawn and cannot be changed.")
        return Refused(wording, "withdrawn", **_on(puzzle.date))
    if puzzle.attempts.exists() if begun is None else begun:
        wording = _("Someone has begun the puzzle for %(date)s, so it can only be withdrawn.")
        return Refused(wording, "begun", **_on(puzzle.date))
    return None


@sensitive_variables()
def add_puzzle(editor: Player, day: date | None, proposal: Proposal) -> Outcome:
    """A new puzzle, which is a draft if `day` is None. Saving the same again makes no second."""
    proposal.require_publishable()
    language, answer, grid = proposal.state.language, proposal.state.answer, proposal.state.grid
    with calendar_lock():
        if day:
            puzzle = _free_to_take(language, day)
        else:
            own_drafts = Puzzle.objects.of(language).filter(date=None, sightings__player=editor)
            puzzle = own_drafts.filter(answer=answer, grid=grid).first()
        displaced = None
        if puzzle and puzzle.chosen_by_editor and (puzzle.answer, puzzle.grid) != (answer, grid):
            displaced = keep_as_draft(puzzle, editor)
        puzzle = puzzle or Puzzle(date=day)
        return Outcome(puzzle, displaced, _store(editor, puzzle, proposal))


@sensitive_variables()
def change_puzzle(editor: Player, shown: Puzzle, proposal: Proposal) -> Outcome:
    """`shown` is the puzzle as the editor last saw it, here and below."""
    proposal.require_publishable()
    with calendar_lock():
        puzzle = _changeable(shown)
        return Outcome(puzzle, None, _store(editor, puzzle, proposal))


@until_current
def replace_unseen(editor: Player, shown: Puzzle) -> Outcome:
    """Give the date a newly generated puzzle, which the editor does not get to see."""
    if not shown.date:
        raise Refused(_("A draft has no date to fill."), "is_draft")
    drawn = draw(shown.date, current_standard(shown.played_in))
    with calendar_lock():
        puzzle = _changeable(shown)
        if not drawn:
            raise Refused(
                _("No unused answer is left. Add words to the answer pool."), "pool_empty"
            )
        displaced = keep_as_draft(puzzle, editor) if puzzle.chosen_by_editor else None
        place(puzzle, drawn)
    return Outcome(puzzle, displaced, [])


@until_current
def move_puzzle(editor: Player, shown: Puzzle, day: date | None) -> Outcome:
    """Move a puzzle to `day`, or to the drafts. It changes places with the puzzle that is there.

    Both then count as an editor's choice. A generated puzzle is not worth keeping as a draft, so
    one that a draft displaces is dropped.
    """
    if day == shown.date:
        raise Refused(_("The puzzle is already there. Choose another date."), "same_date")
    language = shown.played_in
    standard = current_standard(language)
    there = Puzzle.objects.of(language).filter(date=day).first() if day else None
    _require_sound(editor, shown, day, standard)
    if there and not why_frozen(there):
        _require_sound(editor, there, shown.date, standard)
    spare = None if there else _spare_for(shown, standard)
    with calendar_lock():
        puzzle = _changeable(shown)
        if puzzle.date:
            _require_not_over(puzzle.date)
        other = _free_to_take(language, day) if day else None
        if _identity(other) != _identity(there):
            raise Outdated
        # The time of publication belongs to the date: streaks ask whether a date was on time.
        old_place = puzzle.date, puzzle.published_at
        new_place = day, other.published_at if other else None
        Puzzle.objects.filter(pk=puzzle.pk).update(date=None, published_at=None)
        if other and not puzzle.date and not other.chosen_by_editor:
            other.delete()
            other = None
        if other:
            _put(other, *old_place, standard)
        _put(puzzle, *new_place, standard)
        _refill(*old_place, spare)
        publish_due(standard)
        # Only now does a draft meet the generated puzzles, which give way if they share its answer.
        is_test = not shown.date and puzzle.sightings.filter(player=editor).exists()
        return Outcome(
            puzzle, other, try_words(language, editor, [puzzle.answer]) if is_test else []
        )


@until_current
def delete_puzzle(shown: Puzzle) -> None:
    spare = _spare_for(shown, current_standard(shown.played_in))
    with calendar_lock():
        puzzle = _locked(shown)
        if puzzle.attempts.exists():
            _require_unfrozen(puzzle)
        puzzle.delete()
        if not puzzle.withdrawn_at:
            _refill(puzzle.date, puzzle.published_at, spare)


def withdraw_puzzle(shown: Puzzle) -> None:
    """Take a published puzzle out of play. Its attempts stay, and its date is excused."""
    with calendar_lock():
        puzzle = _locked(shown)
        if not puzzle.published_at:
            raise Refused(
                _("This puzzle is not published. Replace it or delete it instead."), "not_published"
            )
        puzzle.withdrawn_at = puzzle.withdrawn_at or timezone.now()
        puzzle.save(update_fields=["withdrawn_at"])


def fill_calendar(language: Language, editor: Player, days: list[date]) -> list[date]:
    """Generate a puzzle for each of `days` that is empty and not over. Returns those left empty."""
    first = earliest_today(timezone.now())
    coming = [day for day in days if first <= day <= LAST_DATE]
    return fill_gaps(language, coming, editor, _("Generated, to fill the calendar."))


def try_step(puzzle: Puzzle, steps: list[Step], step: Step, *, number: int, grid: str) -> State:
    """An editor's test after one more step. Nothing is stored."""
    if (number, grid) != (len(steps), puzzle.grid):
        raise Stale(_("The test had moved on. Here is where it stands."))
    try:
        return take_step(replay(puzzle.start, steps), step, Dictionary(puzzle.edition_id))
    except Illegal as illegal:
        raise IllegalStep(illegal) from None


def _on(day: date | None) -> dict[str, str]:
    return {"date": date_format(day) if day else ""}


def _identity(puzzle: Puzzle | None) -> tuple[object, ...]:
    return (puzzle.pk, puzzle.date, puzzle.answer, puzzle.grid) if puzzle else ()


def _locked(shown: Puzzle) -> Puzzle:
    """The row lock keeps a player's first word out until this change is saved."""
    puzzle = Puzzle.objects.select_for_update().filter(pk=shown.pk).first()
    if not puzzle or _identity(puzzle) != _identity(shown):
        raise Stale(_("This puzzle changed while you were looking at it. Look again."))
    return puzzle


def _require_unfrozen(puzzle: Puzzle) -> None:
    if refusal := why_frozen(puzzle):
        raise refusal


def _changeable(shown: Puzzle) -> Puzzle:
    puzzle = _locked(shown)
    _require_unfrozen(puzzle)
    return puzzle


def _free_to_take(language: Language, day: date) -> Puzzle | None:
    """The puzzle now on `day`, if any, provided that another may take its place."""
    _require_not_over(day)
    puzzle = Puzzle.objects.of(language).select_for_update().filter(date=day).first()
    if puzzle:
        _require_unfrozen(puzzle)
    return puzzle


def _require_not_over(day: date) -> None:
    if day < earliest_today(timezone.now()):
        raise Refused(
            _("%(date)s is over. Only an import can add to the archive."),
            "date_is_over",
            **_on(day),
        )


def _store(editor: Player, puzzle: Puzzle, proposal: Proposal) -> list[str]:
    state = proposal.state
    rewrite(puzzle, state.answer, state.grid, proposal.standard, by_editor=True)
    add_sightings(editor, [puzzle])
    publish_due(proposal.standard)
    return try_words(state.language, editor, [state.answer]) if puzzle.date else []


@sensitive_variables()
def _require_sound(editor: Player, puzzle: Puzzle, day: date | None, standard: Standard) -> None:
    findings = propose(day, puzzle.answer, puzzle.grid, standard).findings if day else []
    if refusals := [fault(finding.rule) for finding in findings if finding.refuses]:
        # With the latest changes to the word lists, the reason gives the answer away.
        unseen = [] if puzzle.sightings.filter(player=editor).exists() else [puzzle]
        raise Refused(" ".join([f"{puzzle}:", *refusals, *count_as_seen(editor, unseen)]), "unfair")


def _put(
    puzzle: Puzzle, day: date | None, published_at: datetime | None, standard: Standard
) -> None:
    puzzle.taken_from = None if day else puzzle.date
    puzzle.date, puzzle.published_at = day, published_at
    rewrite(puzzle, puzzle.answer, puzzle.grid, standard, by_editor=True)


def _spare_for(puzzle: Puzzle, standard: Standard) -> Draw | None:
    """A puzzle for the date that this one leaves, in case that is published by then."""
    is_coming = puzzle.date and puzzle.date >= earliest_today(timezone.now())
    return draw(puzzle.start.date, standard) if is_coming else None


def _refill(day: date | None, published_at: datetime | None, spare: Draw | None) -> None:
    """A published date does not wait for the sweep: players may be looking at it."""
    if spare and published_at:
        place(Puzzle(date=day, published_at=published_at), spare)
