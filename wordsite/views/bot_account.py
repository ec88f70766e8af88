"""Declaring an account a bot, in Settings."""

from allauth.account.decorators import reauthentication_required
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from core.http.notes import refusal_as_note
from players.http.requests import player_of
from wordsite.services.declaring import declare_bot, why_not_new


@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
@require_http_methods(["GET", "HEAD", "POST"])
def bot_account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if request.method == "POST":
        with refusal_as_note(request):
            declare_bot(player)
        return redirect("bot_account")
    played = "" if player.declared_bot else why_not_new(player)
    return render(request, "wordsite/bot_account.html", {"played": played})
