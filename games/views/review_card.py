"""A review's card: sharing it, and its page for anyone who has been given the link."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.display.review_card import finished_card, shared_card
from games.services import sharing
from games.views.game import current_seat


@login_required
@require_POST
def share(request: HttpRequest, pk: int) -> HttpResponse:
    seat = current_seat(request, pk)
    if "stop" in request.POST:
        sharing.stop_sharing_card(seat)
    elif finished_card(seat):
        sharing.share_card(seat)
    else:
        raise Http404
    return redirect(reverse("games:review", args=[pk], fragment="share"))


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    if not (card := shared_card(token)):
        raise Http404
    return render(request, "games/shared_card.html", {"card": card})
