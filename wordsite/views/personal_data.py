from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core.http.long_replies import Download
from games.services.reports import KEPT_AFTER_DELETION
from players.http.requests import player_of
from wordsite.personal_data.deletion import delete_account
from wordsite.personal_data.export import hand_over


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "wordsite/account.html")


@require_safe
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "wordsite/personal_data.html")


@require_safe
@login_required
def download(request: HttpRequest) -> Download:
    return Download(hand_over(player_of(request)), "application/json", "wordsite-data.json")


@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    page, context = "wordsite/delete_account.html", {"reports_kept": KEPT_AFTER_DELETION}
    if request.method != "POST":
        return render(request, page, context)
    if request.POST.get("name", "").strip().lower() != player.username.lower():
        return render(request, page, {**context, "mistyped": True}, status=422)
    delete_account(player)
    logout(request)
    messages.success(request, _("Your account is deleted. Thank you for playing."))
    return redirect("home")
