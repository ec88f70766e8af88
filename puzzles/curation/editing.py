"""An editor's changes to the calendar. Each refuses with `Refused` and then changes nothing."""

from contextlib import suppress
from datetime import date, datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from players.models import Player
from players.refusals import Refused
from puzzles.curation.proposals import Proposal, propose
from puzzles.curation.sightings import record_sightings
from puzzles.curation.verdicts import fault
from puzzles.lexicons import Standard, current_standard
from puzzles.models import Puzzle
from puzzles.publishing import publish_due
from puzzles.schedule import (
    PoolExhausted,
    calendar_lock,
    copy_to_drafts,
    earliest_today,
    regenerate,
    rewrite,
)


def why_frozen(puzzle: Puzzle) -> str:
    """Why the puzzle can no longer be changed, or nothing if it can."""
    if puzzle.withdrawn_at:
        return _("The puzzle for %(date)s was withdrawn and cannot be changed.") % _on(puzzle.date)
    if puzzle.attempts.exists():
        return _("Someone has begun the puzzle for %(date)s, so it can only be withdrawn.") % _on(
            puzzle.date
        )
    return ""


@sensitive_variables()
def add_puzzle(editor: Player, day: date | None, proposal: Proposal) -> tuple[Puzzle, bool]:
    """The new puzzle, a draft if `day` is None, and whether another editor's became a draft."""
    proposal.require_publishable()
    with calendar_lock():
        puzzle = (_free_to_take(day) if day else None) or Puzzle(date=day)
        displaced = bool(puzzle.pk) and puzzle.chosen_by_editor
        if displaced:
            copy_to_drafts(puzzle)
        _store(editor, puzzle, proposal)
    return puzzle, displaced


@sensitive_variables()
def change_puzzle(editor: Player, shown: Puzzle, proposal: Proposal) -> Puzzle:
    """`shown` is the puzzle as the editor last saw it, here and below."""
    proposal.require_publishable()
    with calendar_lock():
        puzzle = _changeable(shown)
        _store(editor, puzzle, proposal)
    return puzzle


def replace_unseen(shown: Puzzle) -> None:
    """Give the date a newly generated puzzle, which the editor does not get to see."""
    standard = current_standard()
    with calendar_lock():
        puzzle = _changeable(shown)
        if not puzzle.date:
            raise Refused(_("A draft has no date to fill."))
        if puzzle.chosen_by_editor:
            copy_to_drafts(puzzle)
        try:
            regenerate(puzzle, standard)
        except PoolExhausted:
            raise Refused(_("No unused answer is left. Add words to the answer pool.")) from None


def move_puzzle(shown: Puzzle, day: date | None) -> Puzzle | None:
    """Move a puzzle to `day`, or to the drafts. Returns the puzzle that it changed places with.

    Both then count as an editor's choice. A generated puzzle is not worth keeping as a draft, so
    one that a draft displaces is dropped.
    """
    standard = current_standard()
    with calendar_lock():
        puzzle = _changeable(shown)
        if day == puzzle.date:
            raise Refused(_("The puzzle is already there. Choose another date."))
        if puzzle.date:
            _require_not_over(puzzle.date)
        other = _free_to_take(day) if day else None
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
        if not other:
            _refill(*old_place, standard)
        publish_due(standard)
    return other


def delete_puzzle(shown: Puzzle) -> None:
    standard = current_standard()
    with calendar_lock():
        puzzle = _locked(shown)
        if puzzle.attempts.exists():
            raise Refused(why_frozen(puzzle))
        puzzle.delete()
        if not puzzle.withdrawn_at:
            _refill(puzzle.date, puzzle.published_at, standard)


def withdraw_puzzle(shown: Puzzle) -> None:
    """Take a published puzzle out of play. Its attempts stay, and its date is excused."""
    with calendar_lock():
        puzzle = _locked(shown)
        if not puzzle.published_at:
            raise Refused(_("This puzzle is not published. Replace it or delete it instead."))
        puzzle.withdrawn_at = puzzle.withdrawn_at or timezone.now()
        puzzle.save(update_fields=["withdrawn_at"])


def _on(day: date | None) -> dict[str, str]:
    return {"date": date_format(day) if day else ""}


def _locked(shown: Puzzle) -> Puzzle:
    """The row lock keeps a player's first word out until this change is saved."""
    puzzle = Puzzle.objects.select_for_update().filter(pk=shown.pk).first()
    if not puzzle or (puzzle.date, puzzle.grid) != (shown.date, shown.grid):
        raise Refused(_("This puzzle changed while you were looking at it. Look again."))
    return puzzle


def _changeable(shown: Puzzle) -> Puzzle:
    puzzle = _locked(shown)
    if reason := why_frozen(puzzle):
        raise Refused(reason)
    return puzzle


def _free_to_take(day: date) -> Puzzle | None:
    """The puzzle now on `day`, if any, provided that another may take its place."""
    _require_not_over(day)
    puzzle = Puzzle.objects.select_for_update().filter(date=day).first()
    if puzzle and (reason := why_frozen(puzzle)):
        raise Refused(reason)
    return puzzle


def _require_not_over(day: date) -> None:
    if day < earliest_today(timezone.now()):
        raise Refused(_("%(date)s is over. Only an import can add to the archive.") % _on(day))


def _store(editor: Player, puzzle: Puzzle, proposal: Proposal) -> None:
    state = proposal.state
    rewrite(puzzle, state.answer, state.grid, proposal.standard, by_editor=True)
    record_sightings(editor, [puzzle])
    publish_due(proposal.standard)


@sensitive_variables()
def _put(
    puzzle: Puzzle, day: date | None, published_at: datetime | None, standard: Standard
) -> None:
    if day:
        findings = propose(day, puzzle.answer, puzzle.grid, standard).findings
        if refusals := [fault(finding.rule) for finding in findings if finding.refuses]:
            raise Refused(" ".join(refusals))
    puzzle.date, puzzle.published_at = day, published_at
    rewrite(puzzle, puzzle.answer, puzzle.grid, standard, by_editor=True)


def _refill(day: date | None, published_at: datetime | None, standard: Standard) -> None:
    """A published date does not wait for the sweep: players may be looking at it."""
    if day and published_at and day >= earliest_today(timezone.now()):
        with suppress(PoolExhausted):
            regenerate(Puzzle(date=day, published_at=published_at), standard)
