"""The rematch button of a finished game."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods

from core.http.fragments import htmx_of, unless_shown
from core.limits import TooFast
from core.refusals import Refused
from games.display.ending import sequel_of
from games.forms import RematchForm
from games.rules.clocks import TimeControl
from games.services.rematches import rematch as ask_for_rematch
from games.views.game import current_seat


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def rematch(request: HttpRequest, pk: int) -> HttpResponse:
    """POST asks or agrees. GET gives the button, or 204 while it is as the page has it."""
    seat = current_seat(request, pk)
    refusal = None
    if request.method == "POST":
        try:
            if game := ask_for_rematch(
                seat, _chosen_clock(request), only_accept="accept" in request.POST
            ):
                return redirect(game)
        except TooFast:
            raise
        except Refused as refused:
            refusal = refused
    if not htmx_of(request) or not seat.game.is_over:
        if refusal:
            messages.error(request, str(refusal))
        return redirect(seat.game)
    sequel, form = sequel_of(seat), RematchForm(initial={"clock": seat.game.clock.code})
    context = {"sequel": sequel, "rematch_form": form, "changed": True, "refusal": refusal}
    html = render_to_string("games/sequel.html#rematch", context)
    reply = HttpResponse(html, status=refusal.status if refusal else 200)
    return (
        reply if request.method == "POST" else unless_shown(request, sequel.version, lambda: reply)
    )


def _chosen_clock(request: HttpRequest) -> TimeControl | None:
    form = RematchForm(request.POST)
    if not form.is_valid():
        raise Refused(form.errors["clock"][0], "unknown_clock")
    clock: TimeControl | None = form.cleaned_data["clock"]
    return clock
