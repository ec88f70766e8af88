"""One puzzle's page: see it as players will, with its checks, and make or change it."""

from typing import Any

from django.contrib import messages
from django.contrib.admin.models import ADDITION
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from players.refusals import Refused
from players.requests import player_of
from puzzles.admin.forms import MoveForm, PuzzleForm
from puzzles.admin.pages import (
    admin_page,
    calendar_url,
    log,
    puzzle_url,
    puzzles_for,
    require_current,
    version_of,
    visible_answer,
)
from puzzles.admin.preview import build_preview
from puzzles.curation import editing
from puzzles.curation.proposals import Proposal, propose
from puzzles.curation.results import results_of, score_bands
from puzzles.lexicons import current_standard
from puzzles.models import Puzzle
from puzzles.schedule import earliest_today, fresh_answers


@sensitive_variables()
def add(request: HttpRequest) -> HttpResponse:
    form, proposal = PuzzleForm(initial={"date": request.GET.get("date")}), None
    if request.method == "POST":
        form, proposal = _read_form(request, None)
        if proposal and "save" in request.POST:
            try:
                puzzle, displaced = editing.add_puzzle(
                    player_of(request), form.cleaned_data["date"], proposal
                )
            except Refused as refusal:
                messages.error(request, str(refusal))
            else:
                log(request, puzzle, _("Made by hand."), ADDITION)
                if displaced:
                    messages.warning(request, _("The puzzle that had this date is now a draft."))
                return _saved(request, puzzle)
    day = form.cleaned_data.get("date") if form.is_bound else None
    return admin_page(
        request,
        "puzzle",
        _("New puzzle"),
        form=form,
        preview=proposal and build_preview(player_of(request), proposal, None, day),
        unsaved=True,
        replaces=bool(day) and Puzzle.objects.filter(date=day).exists(),
        calendar=calendar_url(day),
    )


@sensitive_variables()
def change(request: HttpRequest, pk: int) -> HttpResponse:
    editor = player_of(request)
    puzzle = get_object_or_404(puzzles_for(request), pk=pk)
    answer = visible_answer(puzzle)
    frozen = editing.why_frozen(puzzle)
    may_change = editor.has_perm("puzzles.change_puzzle")
    form, proposal = None, None
    if request.method == "POST":
        if not may_change:
            raise PermissionDenied
        form, proposal = _read_form(request, puzzle)
        if proposal and "save" in request.POST:
            try:
                require_current(request, puzzle)
                editing.change_puzzle(editor, puzzle, proposal)
            except Refused as refusal:
                messages.error(request, str(refusal))
            else:
                log(request, puzzle, _("Changed by hand."))
                return _saved(request, puzzle)
    elif answer and may_change and not frozen:
        form = PuzzleForm(
            initial={"answer": answer, "grid": puzzle.grid, "shown_grid": puzzle.grid}
        )

    if form and form.is_bound:
        preview = proposal and build_preview(editor, proposal, puzzle, puzzle.date)
    else:
        stored = propose(puzzle.start.date, puzzle.answer, puzzle.grid, current_standard())
        preview = build_preview(editor, stored, puzzle, puzzle.date, covered=not answer)
    return admin_page(
        request,
        "puzzle",
        date_format(puzzle.date, "l, j F Y") if puzzle.date else str(puzzle),
        form=form,
        preview=preview,
        unsaved=request.method == "POST",
        calendar=calendar_url(puzzle.date),
        stored=_about(request, puzzle, frozen),
    )


def _about(request: HttpRequest, puzzle: Puzzle, frozen: str) -> dict[str, Any]:
    """All that the page says of the stored puzzle, apart from its letters."""
    bands = score_bands(puzzle) if puzzle.published_at else []
    dated = Puzzle.objects.values_list("pk", flat=True)
    day = puzzle.date
    return {
        "pk": puzzle.pk,
        "date": day,
        # A form that was out of date stays so until it has been refused once.
        "version": version_of(puzzle)
        if "save" in request.POST
        else request.POST.get("version", version_of(puzzle)),
        "status": puzzle.status,
        "chosen_by_editor": puzzle.chosen_by_editor,
        "seen": bool(visible_answer(puzzle)),
        "frozen": frozen,
        "begun": puzzle.attempts.exists(),
        "is_over": day is not None and day < earliest_today(timezone.now()),
        "move_form": MoveForm(auto_id="move_%s"),
        "results": results_of([puzzle]).get(puzzle.pk),
        "bands": bands,
        "fullest_band": max((band.wins for band in bands), default=0),
        "previous": day and dated.filter(date__lt=day).order_by("-date").first(),
        "next": day and dated.filter(date__gt=day).order_by("date").first(),
    }


@sensitive_variables()
def _read_form(request: HttpRequest, puzzle: Puzzle | None) -> tuple[PuzzleForm, Proposal | None]:
    """The form as it should be shown again, and what it proposes if it can be read."""
    data = request.POST.dict()
    if puzzle:
        data["date"] = str(puzzle.date or "")
    if "draw" in data or "suggest" in data:
        data["grid"] = ""
    if "suggest" in data:
        dated = MoveForm(data)
        day = dated.cleaned_data["date"] if dated.is_valid() else None
        data["answer"] = next(iter(fresh_answers(day or timezone.now().date())), "")
        if not data["answer"]:
            messages.error(request, _("No unused answer is left. Add words to the answer pool."))
    form = PuzzleForm(data)
    if not form.is_valid():
        return form, None
    day, answer, grid = (form.cleaned_data[name] for name in ("date", "answer", "grid"))
    try:
        proposal = propose(day or timezone.now().date(), answer, grid, current_standard())
    except Refused as refusal:
        form.add_error("answer", str(refusal))
        return form, None
    grid = proposal.state.grid
    form.data = data | {"answer": answer, "grid": grid, "shown_grid": grid}
    return form, proposal


def _saved(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    messages.success(request, _("Saved. You have seen its answer, so you are unranked on it."))
    return redirect(puzzle_url(puzzle))
