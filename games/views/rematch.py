"""The rematch button of a finished game."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods

from games.display.ending import aftermath_of
from games.services.rematches import rematch as ask_for_rematch
from games.views.game import current_seat
from players.requests import htmx_of


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def rematch(request: HttpRequest, pk: int) -> HttpResponse:
    """POST asks or agrees. GET gives the button, or 204 while it is as the page has it."""
    seat = current_seat(request, pk)
    if request.method == "POST" and (game := ask_for_rematch(seat)):
        return redirect(game)
    if not htmx_of(request) or not seat.game.is_over:
        return redirect(seat.game)
    after = aftermath_of(seat)
    if request.GET.get("shown") == after.rematch:
        return HttpResponse(status=204)
    context = {"after": after, "changed": True}
    return HttpResponse(render_to_string("games/aftermath.html#rematch", context))
