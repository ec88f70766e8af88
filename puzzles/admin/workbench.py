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

from core.refusals import Refused
from players.http.requests import player_of
from puzzles.admin.forms import MoveForm, PuzzleForm
from puzzles.admin.pages import (
    admin_page,
    calendar_url,
    language_asked,
    log,
    now_a_draft,
    puzzle_url,
    puzzles_for,
    require_current,
    version_of,
    visible_answer,
    warn,
)
from puzzles.admin.preview import build_preview
from puzzles.curation import editing
from puzzles.curation.clues import suggest_answer
from puzzles.curation.proposals import Proposal, propose
from puzzles.curation.results import results_of, score_bands
from puzzles.models import Puzzle
from puzzles.queries.lexicons import current_standard
from puzzles.rules.languages import Language
from puzzles.services.schedule import earliest_today


@sensitive_variables()
def add(request: HttpRequest) -> HttpResponse:
    language = language_asked(request)
    form, proposal = PuzzleForm(language, initial={"date": request.GET.get("date")}), None
    if request.method == "POST":
        form, proposal = _read_form(request, language, None)
        if proposal and "save" in request.POST:
            try:
                outcome = editing.add_puzzle(
                    player_of(request), form.cleaned_data["date"], proposal
                )
            except Refused as refusal:
                messages.error(request, str(refusal))
            else:
                log(request, outcome.puzzle, _("Made by hand."), ADDITION)
                return _saved(request, outcome)
    day = form.cleaned_data.get("date") if form.is_bound else None
    return admin_page(
        request,
        language,
        "puzzle",
        _("New puzzle"),
        form=form,
        preview=proposal and build_preview(player_of(request), proposal, None, day),
        unsaved=True,
        replaces=bool(day) and Puzzle.objects.of(language).filter(date=day).exists(),
        calendar=calendar_url(language, day),
    )


@sensitive_variables()
def change(request: HttpRequest, pk: int) -> HttpResponse:
    editor = player_of(request)
    puzzle = get_object_or_404(puzzles_for(request), pk=pk)
    language, answer = puzzle.played_in, visible_answer(puzzle)
    frozen = str(editing.why_frozen(puzzle) or "")
    may_change = editor.has_perm("puzzles.change_puzzle")
    form, proposal = None, None
    if request.method == "POST":
        if not may_change:
            raise PermissionDenied
        form, proposal = _read_form(request, language, puzzle)
        if proposal and "save" in request.POST:
            try:
                require_current(request, puzzle)
                outcome = editing.change_puzzle(editor, puzzle, proposal)
            except Refused as refusal:
                messages.error(request, str(refusal))
            else:
                log(request, puzzle, _("Changed by hand."))
                return _saved(request, outcome)
    elif answer and may_change and not frozen:
        form = PuzzleForm(
            language, initial={"answer": answer, "grid": puzzle.grid, "shown_grid": puzzle.grid}
        )

    if form and form.is_bound:
        preview = proposal and build_preview(editor, proposal, puzzle, puzzle.date)
    else:
        stored = propose(puzzle.start.date, puzzle.answer, puzzle.grid, current_standard(language))
        preview = build_preview(editor, stored, puzzle, puzzle.date, covered=not answer)
    return admin_page(
        request,
        language,
        "puzzle",
        date_format(puzzle.date, "l, j F Y") if puzzle.date else str(puzzle),
        form=form,
        preview=preview,
        unsaved=request.method == "POST",
        calendar=calendar_url(language, puzzle.date),
        stored=_about(request, puzzle, frozen),
    )


def _about(request: HttpRequest, puzzle: Puzzle, frozen: str) -> dict[str, Any]:
    """All that the page says of the stored puzzle, apart from its letters."""
    bands = score_bands(puzzle) if puzzle.published_at else []
    dated = Puzzle.objects.of(puzzle.played_in).values_list("pk", flat=True)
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
        "unranked": vars(puzzle)["unranked"],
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
def _read_form(
    request: HttpRequest, language: Language, puzzle: Puzzle | None
) -> tuple[PuzzleForm, Proposal | None]:
    """The form as it should be shown again, and what it proposes if it can be read."""
    data = request.POST.dict()
    if puzzle:
        data["date"] = str(puzzle.date or "")
    if "draw" in data or "suggest" in data:
        data["grid"] = ""
    if "suggest" in data:
        dated = MoveForm(data)
        day = dated.cleaned_data["date"] if dated.is_valid() else None
        data["answer"] = suggest_answer(language, player_of(request), day or timezone.now().date())
        if not data["answer"]:
            messages.error(request, _("No unused answer is left. Add words to the answer pool."))
    form = PuzzleForm(language, data)
    if not form.is_valid():
        return form, None
    day, answer, grid = (form.cleaned_data[name] for name in ("date", "answer", "grid"))
    try:
        proposal = propose(day or timezone.now().date(), answer, grid, current_standard(language))
    except Refused as refusal:
        form.add_error("answer", str(refusal))
        return form, None
    grid = proposal.state.grid
    form.data = data | {"answer": answer, "grid": grid, "shown_grid": grid}
    return form, proposal


def _saved(request: HttpRequest, outcome: editing.Outcome) -> HttpResponse:
    messages.success(request, _("Saved. You have seen its answer, so you are unranked on it."))
    if outcome.displaced:
        messages.warning(request, now_a_draft(outcome.displaced))
    warn(request, outcome.notes)
    return redirect(puzzle_url(outcome.puzzle))
