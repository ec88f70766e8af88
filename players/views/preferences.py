from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.http.requests import browser_zone_name, player_of
from players.models.player import Theme
from players.services.preferences import choose
from players.services.time_zones import zone_names


class _PreferencesForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Each day’s Wordif opens at midnight here."),
        choices=lambda: [(name, name.replace("_", " ")) for name in sorted(zone_names())],
    )
    language = forms.ChoiceField(
        label=_("Language"),
        help_text=_("Dutch and Swedish are model-translated, so a phrase may be off."),
        required=False,
        choices=lambda: [("", _("Same as my browser")), *settings.LANGUAGES],
    )
    theme = forms.ChoiceField(
        label=_("Theme"), required=False, choices=Theme.choices, widget=forms.RadioSelect
    )
    sound = forms.BooleanField(label=_("Play sounds"), required=False)
    vibration = forms.BooleanField(
        label=_("Vibrate"), help_text=_("iPhones let no website vibrate."), required=False
    )

    def clean_theme(self) -> str:
        return str(self.cleaned_data["theme"] or self.initial["theme"])


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    initial = model_to_dict(player, _PreferencesForm.base_fields) | {"time_zone": player.zone.key}
    form = _PreferencesForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        choose(player, **form.cleaned_data)
        with translation.override(player.language or request.LANGUAGE_CODE):
            messages.success(request, gettext("Your settings are saved."))
        return redirect("players:preferences")
    context = {"form": form, "browser_zone": browser_zone_name(request)}
    return render(request, "players/preferences.html", context)
