from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.requests import player_of
from players.time_zones import browser_zone_name, change_time_zone, zone_names


class _PreferencesForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Each day’s Wordif opens at midnight here."),
        choices=lambda: [(name, name.replace("_", " ")) for name in sorted(zone_names())],
    )
    language = forms.ChoiceField(
        label=_("Language"),
        help_text=_(
            "Dutch and Swedish are model-translated, so a phrase may be off."
            " Wordif’s words are always English."
        ),
        required=False,
        choices=lambda: [("", _("Same as my browser")), *settings.LANGUAGES],
    )


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    initial: dict[str, Any] = {"time_zone": player.zone.key, "language": player.language}
    form = _PreferencesForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        change_time_zone(player, form.cleaned_data["time_zone"])
        player.language = form.cleaned_data["language"]
        player.save(update_fields=["language"])
        with translation.override(player.language or request.LANGUAGE_CODE):
            messages.success(request, gettext("Your settings are saved."))
        return redirect("players:preferences")
    context = {"form": form, "browser_zone": browser_zone_name(request)}
    return render(request, "players/preferences.html", context)
