from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from players.accounts.device_sessions import signed_in_devices, tie_to_session
from players.http.requests import player_of
from players.notices import choices, devices, mail, offers, push
from players.notices.wording import kinds


@login_required
def notice_settings(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if request.method == "POST":
        choices.choose(player, push=request.POST.getlist("push"), mail=request.POST.getlist("mail"))
        messages.success(request, _("Your settings are saved."))
        return redirect("players:notices")
    context = {
        "choices": [(kinds()[name], one) for name, one in choices.choices_of(player).items()],
        "address": mail.verified_address(player),
        "push_key": push.public_key(),
        "endpoints": [device.endpoint for device in signed_in_devices(player)],
    }
    return render(request, "players/notices.html", context)


@login_required
@require_POST
def offer_push(request: HttpRequest) -> HttpResponse:
    """The offer, for a page whose player has just moved or invited. 204 if none is due."""
    needs_install, installed = (request.POST.get("as") == name for name in ("ios-tab", "installed"))
    if not offers.claim_offer(player_of(request), needs_install=needs_install, installed=installed):
        return HttpResponse(status=204)
    context = {"needs_install": needs_install, "push_key": push.public_key()}
    return render(request, "players/push_offer_bar.html", context)


@login_required
@require_POST
def add_device(request: HttpRequest) -> HttpResponse:
    subscription = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    tie_to_session(request, devices.add_device(player_of(request), *subscription))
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
        choices.stop_mail(player, kinds() if everything else [kind])
    context = {"kind": kinds()[kind].label, "done": done, "everything": everything}
    return render(request, "players/unsubscribe.html", context)
