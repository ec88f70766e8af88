"""The chat on the game page. Each reply holds its parts as they now stand."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from core.http.fragments import htmx_of, unless_shown
from games.display.chat import chat_view
from games.models import Seat
from games.notation import read_number
from games.services import chat, reports
from games.views.game import current_seat


@login_required
@require_safe
def changes(request: HttpRequest, pk: int) -> HttpResponse:
    return _parts(request, current_seat(request, pk))


@login_required
@require_POST
def send(request: HttpRequest, pk: int) -> HttpResponse:
    seat = current_seat(request, pk)
    seen = read_number(request.POST["seen"]) if "seen" in request.POST else None
    chat.send_message(seat, request.POST.get("text", ""), seen)
    return _reply(request, seat)


@login_required
@require_POST
def mark_read(request: HttpRequest, pk: int) -> HttpResponse:
    seat = current_seat(request, pk)
    chat.mark_read(seat, read_number(request.POST.get("seen", "")))
    return _reply(request, seat)


@login_required
@require_POST
def mute(request: HttpRequest, pk: int) -> HttpResponse:
    seat = current_seat(request, pk)
    chat.set_muted(seat, request.POST.get("muted") != "no")
    return _reply(request, seat)


@login_required
@require_POST
def report(request: HttpRequest, pk: int) -> HttpResponse:
    seat = current_seat(request, pk)
    reports.report_opponent(seat, request.POST.get("reason", ""))
    return _reply(request, seat)


def _reply(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _parts(request, seat) if htmx_of(request) else redirect(seat.game)


def _parts(request: HttpRequest, seat: Seat) -> HttpResponse:
    view = chat_view(seat)
    return unless_shown(
        request,
        view.version,
        lambda: HttpResponse(render_to_string("games/chat.html#update", {"chat": view})),
    )
