"""What the curation views share: the admin's frame, its history, and who may see an answer."""

from datetime import date
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from core.refusals import Refused, Stale
from players.http.requests import player_of
from puzzles.models import AnswerSighting, Puzzle
from puzzles.models.puzzle import PuzzleQuerySet
from puzzles.rules.languages import ENGLISH, LANGUAGES, Language
from words.models import LANGUAGES as LANGUAGE_NAMES
from words.services import history


def language_asked(request: HttpRequest) -> Language:
    """The calendar that the address names."""
    code = request.GET.get("language", ENGLISH.code)
    if code not in LANGUAGES:
        raise Refused(_("Wordif has no puzzles in that language."), "unknown_language")
    return LANGUAGES[code]


def admin_page(
    request: HttpRequest, language: Language, name: str, title: str, **context: Any
) -> HttpResponse:
    frame = admin.site.each_context(request) | {
        "title": title,
        "subtitle": LANGUAGE_NAMES[language.code],
        "is_nav_sidebar_enabled": False,
        "language": language,
        "calendar": calendar_url(language),
    }
    return render(request, f"admin/puzzles/{name}.html", frame | context)


def calendar_url(language: Language, day: date | str | None = None) -> str:
    query = {"language": language is not ENGLISH and language.code, "from": day}
    given = {name: str(value) for name, value in query.items() if value}
    return reverse("admin:puzzles_puzzle_changelist", query=given)


def puzzle_url(puzzle: Puzzle) -> str:
    return reverse("admin:puzzles_puzzle_change", args=[puzzle.pk])


def puzzles_for(request: HttpRequest) -> PuzzleQuerySet:
    """Puzzles for `visible_answer`. One query reads both the answer and the right to see it."""
    mine = AnswerSighting.objects.filter(puzzle=OuterRef("pk"), player=player_of(request))
    return Puzzle.objects.annotate(seen=Exists(mine.filter(shown=True)), unranked=Exists(mine))


def visible_answer(puzzle: Puzzle) -> str:
    """The only way by which a stored answer gets into a page. Empty while it is covered."""
    return puzzle.answer if getattr(puzzle, "seen", False) else ""


def version_of(puzzle: Puzzle) -> str:
    """It changes with the answer too, but only the site's key could tell to which."""
    content = f"{puzzle.pk}/{puzzle.date}/{puzzle.grid}/{puzzle.answer}"
    return salted_hmac("puzzle version", content, algorithm="sha256").hexdigest()


def require_current(request: HttpRequest, puzzle: Puzzle) -> None:
    """Refuse a form that was drawn before someone else moved or changed the puzzle."""
    if request.POST.get("version", version_of(puzzle)) != version_of(puzzle):
        raise Stale(_("This puzzle changed while you were looking at it. Look again."))


def log(request: HttpRequest, puzzle: Puzzle, message: str, flag: int = CHANGE) -> None:
    """Every editor can read the history, so `message` must not name an answer."""
    history.log(player_of(request), [puzzle], message, flag)


def warn(request: HttpRequest, notes: list[str]) -> None:
    for note in notes:
        messages.warning(request, note)


def now_a_draft(draft: Puzzle) -> str:
    return _("The puzzle that was planned for %(date)s is now %(draft)s.") % {
        "date": date_format(draft.taken_from or draft.start.date),
        "draft": draft,
    }
