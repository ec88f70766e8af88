from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from core.refusals import Refused
from players.http.requests import player_of
from players.models.photo import Photo
from players.rules import photos
from players.services import faces


class _DisplayNameForm(forms.Form):
    display_name = forms.CharField(
        label=_("Display name"),
        help_text=_("Optional, and in any script. Others see it beside your unique name."),
        required=False,
        widget=forms.TextInput({"autocomplete": "name", "dir": "auto"}),
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit_face(request: HttpRequest) -> HttpResponse:
    player, refusal = player_of(request), None
    sent = request.POST if "display_name" in request.POST else None
    form = _DisplayNameForm(sent, initial={"display_name": player.display_name})
    if request.method == "POST":
        try:
            messages.success(request, _change(request))
            return redirect("players:face")
        except Refused as error:
            refusal = error
            if form.is_bound:
                form.add_error("display_name", str(error))
    context = {
        "form": form,
        "photo_error": None if form.is_bound else refusal,
        "max_bytes": photos.MAX_BYTES,
        "too_large": faces.photo_refusal(photos.Flaw.TOO_MANY_BYTES),
        **faces.PHOTO_LIMITS,
    }
    return render(request, "players/face.html", context, status=refusal.status if refusal else 200)


def _change(request: HttpRequest) -> str:
    player = player_of(request)
    if "display_name" in request.POST:
        faces.choose_display_name(player, request.POST["display_name"])
        return gettext("Your settings are saved.")
    if "remove" in request.POST:
        faces.remove_photo(player)
        return gettext("Your photo is removed.")
    if not (sent := request.FILES.get("photo")):
        raise Refused(gettext("Choose a photo first."), "no_photo")
    faces.choose_photo(player, sent)
    return gettext("Your photo is saved.")


@require_safe
def photo(request: HttpRequest, version: str) -> HttpResponse:
    found = get_object_or_404(Photo, version=version, player__is_active=True)
    headers = {
        # Private, so that no proxy goes on handing out a photo that has been removed.
        "Cache-Control": "private, max-age=31536000, immutable",
        "X-Robots-Tag": "noindex",
    }
    return HttpResponse(bytes(found.picture), content_type="image/webp", headers=headers)
