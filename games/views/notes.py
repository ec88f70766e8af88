"""The private note on the game page, which static/js/games/note.js saves."""

import re

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.refusals import Refused, Stale
from games.notation import Unreadable, read_number
from games.queries.notes import note_of
from games.services.notes import save_note
from games.views.game import current_seat

_WRITER = re.compile(r"[a-z0-9]{1,32}")


@login_required
@require_POST
def save(request: HttpRequest, pk: int) -> HttpResponse:
    seat, sent = current_seat(request, pk), request.POST
    writer, edit = sent.get("writer", ""), read_number(sent.get("edit", ""))
    if "text" not in sent or not _WRITER.fullmatch(writer):
        raise Unreadable(
            _("That note could not be read. Reload the page and try again."), "unreadable_note"
        )
    try:
        note = save_note(
            seat, sent.get("text", ""), writer=writer, edit=edit, seen=sent.get("seen", "")
        )
    except Refused as refusal:
        reply = {"message": str(refusal)}
        if isinstance(refusal, Stale):
            note = note_of(seat)
            reply |= {"version": note.version, "text": note.text}
        return JsonResponse(reply, status=refusal.status)
    return JsonResponse({"version": note.version})
