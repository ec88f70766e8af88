from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from players.models import Notice
from players.notices import choices, devices, mail, push
from players.requests import player_of


@login_required
def notice_settings(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if request.method == "POST":
        choices.choose(player, push=request.POST.getlist("push"), mail=request.POST.getlist("mail"))
        messages.success(request, _("Your settings are saved."))
        return redirect("players:notices")
    context = {
        "choices": choices.choices_of(player).values(),
        "address": mail.verified_address(player),
        "push_key": push.public_key(),
        "endpoints": list(player.push_devices.values_list("endpoint", flat=True)),
    }
    return render(request, "players/notices.html", context)


@login_required
@require_POST
def add_device(request: HttpRequest) -> HttpResponse:
    subscription = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    request.session[devices.SESSION_KEY] = devices.add_device(player_of(request), *subscription).pk
    return HttpResponse(status=204)


@login_required
@require_POST
def remove_device(request: HttpRequest) -> HttpResponse:
    devices.remove_device(player_of(request), request.POST.get("endpoint", ""))
    return HttpResponse(status=204)


@csrf_exempt  # A mail program posts here (RFC 8058), and the signed token is its proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, because virus scanners open every link in a mail."""
    if not (found := mail.read_unsubscribe_token(token)):
        raise Http404
    player, kind = found
    everything = "all" in request.POST
    if done := request.method == "POST":
        choices.stop_mail(player, Notice.Kind.values if everything else [kind])
    context = {"kind": kind.label, "done": done, "everything": everything}
    return render(request, "players/unsubscribe.html", context)
