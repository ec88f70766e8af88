from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from players.limits import Limit
from players.requests import player_of
from wordsite.personal_data.deletion import delete_account
from wordsite.personal_data.export import export

_DOWNLOADS = Limit("data-downloads", 10, 3600)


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
def download(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    _DOWNLOADS.spend(player.pk)
    return JsonResponse(
        export(player),
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="wordsite-data.json"'},
    )


@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if request.method != "POST":
        return render(request, "wordsite/delete_account.html")
    if request.POST.get("name", "").strip().lower() != player.username.lower():
        return render(request, "wordsite/delete_account.html", {"mistyped": True}, status=422)
    delete_account(player)
    logout(request)
    messages.success(request, _("Your account is deleted. Thank you for playing."))
    return redirect("home")
