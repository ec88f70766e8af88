"""What the curation views share: the admin's frame, its history, and who may see an answer."""

from datetime import date
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from players.refusals import Refused
from players.requests import player_of
from puzzles.models import AnswerSighting, Puzzle


def admin_page(request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
    frame = admin.site.each_context(request) | {"title": title, "is_nav_sidebar_enabled": False}
    return render(request, f"admin/puzzles/{name}.html", frame | context)


def calendar_url(day: date | None = None) -> str:
    url = reverse("admin:puzzles_puzzle_changelist")
    return f"{url}?from={day}" if day else url


def puzzle_url(puzzle: Puzzle) -> str:
    return reverse("admin:puzzles_puzzle_change", args=[puzzle.pk])


def puzzles_for(request: HttpRequest) -> QuerySet[Puzzle]:
    """Puzzles for `visible_answer`. One query reads both the answer and the right to see it."""
    mine = AnswerSighting.objects.filter(puzzle=OuterRef("pk"), player=player_of(request))
    return Puzzle.objects.annotate(seen=Exists(mine))


def visible_answer(puzzle: Puzzle) -> str:
    """The only way by which a stored answer gets into a page. Empty while it is covered."""
    return puzzle.answer if getattr(puzzle, "seen", False) else ""


def version_of(puzzle: Puzzle) -> str:
    return f"{puzzle.date}/{puzzle.grid}"


def require_current(request: HttpRequest, puzzle: Puzzle) -> None:
    """Refuse a form that was drawn before someone else moved or changed the puzzle."""
    if request.POST.get("version", version_of(puzzle)) != version_of(puzzle):
        raise Refused(_("This puzzle changed while you were looking at it. Look again."))


def log(request: HttpRequest, puzzle: Puzzle, message: str, flag: int = CHANGE) -> None:
    """Every editor can read the history, so `message` must not name an answer."""
    LogEntry.objects.log_actions(player_of(request).pk, [puzzle], flag, message)
