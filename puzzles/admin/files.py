"""The import and export pages."""

import base64
from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from players.requests import player_of
from puzzles.admin.pages import admin_page, calendar_url
from puzzles.curation.exporting import export_puzzles
from puzzles.curation.importing import BadImport, ConsentNeeded, OrderNeeded, import_puzzles
from puzzles.curation.spelled_dates import Order
from puzzles.curation.spreadsheet import MAX_BYTES
from puzzles.schedule import earliest_today


@sensitive_variables()
def upload(request: HttpRequest) -> HttpResponse:
    """A question carries the file along in its form, so that it need not be chosen again."""
    title = _("Import puzzles")
    if request.method != "POST":
        return admin_page(request, "import", title)
    order = next((way for way in Order if way == request.POST.get("order")), None)
    try:
        data = _file(request)
        report = import_puzzles(data, player_of(request), order, "replace" in request.POST)
    except BadImport as bad:
        return admin_page(request, "import", title, problems=bad.problems)
    except (OrderNeeded, ConsentNeeded) as question:
        return admin_page(
            request,
            "import",
            title,
            question=str(question),
            readings=question.readings if isinstance(question, OrderNeeded) else None,
            order=order,
            content=base64.urlsafe_b64encode(data).decode(),
        )
    if report.warnings:
        return admin_page(request, "import", title, report=report)
    messages.success(request, str(report))
    return redirect(calendar_url())


def download(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return admin_page(request, "export", _("Export puzzles"))
    # An attempt may be finished on the day after its date.
    before = None if "all" in request.POST else earliest_today(timezone.now()) - timedelta(1)
    return HttpResponse(
        export_puzzles(player_of(request), before),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="wordif-puzzles.csv"'},
    )


def _file(request: HttpRequest) -> bytes:
    if upload := request.FILES.get("file"):
        return bytes(upload.read(MAX_BYTES + 1))
    try:
        return base64.urlsafe_b64decode(request.POST["content"])
    except (KeyError, ValueError):
        raise BadImport(_("Choose a CSV file.")) from None
