"""The import and export pages."""

import base64

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from players.http.requests import player_of
from puzzles.admin.pages import admin_page, calendar_url, language_asked, warn
from puzzles.curation.clues import first_open_date
from puzzles.curation.exporting import export_puzzles
from puzzles.curation.importing import BadImport, ConsentNeeded, OrderNeeded, import_puzzles
from puzzles.curation.spelled_dates import Order
from puzzles.curation.spreadsheet import COLUMNS, MAX_BYTES, ChoiceNeeded
from puzzles.rules.languages import ENGLISH


@sensitive_variables()
def upload(request: HttpRequest) -> HttpResponse:
    """A question carries the file along in its form, so that it need not be chosen again."""
    language, title = language_asked(request), _("Import puzzles")
    if request.method != "POST":
        return admin_page(request, language, "import", title)
    order = next((way for way in Order if way == request.POST.get("order")), None)
    choices = {name: request.POST[name] for name in ("sheet", *COLUMNS) if name in request.POST}
    try:
        data = _file(request)
        report = import_puzzles(
            language, data, player_of(request), order, "replace" in request.POST, choices
        )
    except BadImport as bad:
        return admin_page(request, language, "import", title, problems=bad.problems)
    except (ChoiceNeeded, OrderNeeded, ConsentNeeded) as question:
        return admin_page(
            request,
            language,
            "import",
            title,
            question=str(question),
            readings=question.readings if isinstance(question, OrderNeeded) else None,
            choice=question if isinstance(question, ChoiceNeeded) else None,
            choices=choices,
            order=order,
            content=base64.urlsafe_b64encode(data).decode(),
        )
    warn(request, report.notes)
    if report.warnings:
        return admin_page(request, language, "import", title, report=report)
    messages.success(request, str(report))
    return redirect(calendar_url(language))


def download(request: HttpRequest) -> HttpResponse:
    language = language_asked(request)
    if request.method != "POST":
        return admin_page(request, language, "export", _("Export puzzles"))
    before = None if "all" in request.POST else first_open_date()
    text = export_puzzles(language, player_of(request), before)
    name = "wordif-puzzles.csv" if language is ENGLISH else f"wordif-puzzles-{language.code}.csv"
    return HttpResponse(
        text.encode("utf-8" if text.isascii() else "utf-8-sig"),  # or Excel garbles Å, Ä and Ö
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _file(request: HttpRequest) -> bytes:
    if upload := request.FILES.get("file"):
        return bytes(upload.read(MAX_BYTES + 1))
    try:
        return base64.urlsafe_b64decode(request.POST["content"])
    except (KeyError, ValueError):
        raise BadImport(_("Choose a file.")) from None
