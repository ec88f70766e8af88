"""The buttons on a puzzle's page. Each does one thing and leads back to a page that shows it."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.admin.models import DELETION
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from core.refusals import Refused
from players.http.requests import player_of
from puzzles.admin.forms import MoveForm
from puzzles.admin.pages import calendar_url, log, now_a_draft, puzzle_url, require_current, warn
from puzzles.curation import editing
from puzzles.curation.sightings import add_sightings
from puzzles.models import Puzzle


def action(do: Callable[[HttpRequest, Puzzle], str]) -> Callable[[HttpRequest, int], HttpResponse]:
    """A view from a function that changes a puzzle and returns where to go next."""

    @wraps(do)
    def view(request: HttpRequest, pk: int) -> HttpResponse:
        puzzle = get_object_or_404(Puzzle, pk=pk)
        if request.method == "POST":  # a GET gets here after signing in again
            try:
                require_current(request, puzzle)
                return redirect(do(request, puzzle))
            except Refused as refusal:
                messages.error(request, str(refusal))
        return redirect(puzzle_url(puzzle))

    return view


@action
def uncover(request: HttpRequest, puzzle: Puzzle) -> str:
    add_sightings(player_of(request), [puzzle])
    log(request, puzzle, _("Uncovered the answer."))
    if "from" in request.POST:
        return f"{calendar_url(puzzle.played_in, request.POST['from'])}#puzzle-{puzzle.pk}"
    return puzzle_url(puzzle)


@action
def move(request: HttpRequest, puzzle: Puzzle) -> str:
    form = MoveForm(request.POST)
    if not form.is_valid():
        raise Refused(" ".join(map(str, form.errors["date"])), "bad_date")
    day = None if "to_drafts" in request.POST else form.cleaned_data["date"]
    if not day and "to_drafts" not in request.POST:
        raise Refused(_("Choose the date to move it to."), "no_date")
    outcome = editing.move_puzzle(player_of(request), puzzle, day)
    other = outcome.displaced
    if not day:
        done = now_a_draft(outcome.puzzle)
    elif not other:
        done = _("Moved to %(date)s.") % {"date": date_format(day)}
    elif other.date:
        done = _("The puzzles for %(one)s and %(other)s exchanged dates.") % {
            "one": date_format(other.date),
            "other": date_format(day),
        }
    else:
        done = _("Moved to %(date)s.") % {"date": date_format(day)} + f" {now_a_draft(other)}"
    for moved in filter(None, [other, outcome.puzzle]):
        log(request, moved, done)
    messages.success(request, done)
    warn(request, outcome.notes)
    return puzzle_url(puzzle)


@action
def replace(request: HttpRequest, puzzle: Puzzle) -> str:
    draft = editing.replace_unseen(player_of(request), puzzle).displaced
    done = _("Replaced with a new generated puzzle.")
    log(request, puzzle, done)
    messages.success(request, f"{done} {now_a_draft(draft)}" if draft else done)
    return puzzle_url(puzzle)


@action
def withdraw(request: HttpRequest, puzzle: Puzzle) -> str:
    editing.withdraw_puzzle(puzzle)
    done = _("Withdrawn. Attempts are kept, and no streak is broken.")
    log(request, puzzle, done)
    messages.success(request, done)
    return puzzle_url(puzzle)


@action
def delete(request: HttpRequest, puzzle: Puzzle) -> str:
    editing.delete_puzzle(puzzle)
    log(request, puzzle, "", DELETION)
    if not puzzle.date:
        done = _("%(name)s was deleted.")
    elif Puzzle.objects.of(puzzle.played_in).filter(date=puzzle.date).exists():
        done = _("The puzzle for %(name)s was deleted, and a generated one has taken its place.")
    else:
        done = _("The puzzle for %(name)s was deleted.")
    messages.success(request, done % {"name": date_format(puzzle.date) if puzzle.date else puzzle})
    return calendar_url(puzzle.played_in, puzzle.date)
