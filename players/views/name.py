from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.limits import TooFast
from core.refusals import Refused
from players.http.requests import player_of
from players.models import names
from players.services import renaming


class _NameForm(forms.Form):
    username = forms.CharField(
        label=_("Name"),
        help_text=_("Other players see this name."),
        max_length=names.MAX_LENGTH,
        validators=names.VALIDATORS,
        widget=forms.TextInput(
            {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
        ),
    )


@login_required
def change_name(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    sent = request.POST if request.method == "POST" else None
    form = _NameForm(sent, initial={"username": player.username})
    if form.is_valid():
        name = form.cleaned_data["username"]
        try:
            renaming.change_own_name(player, name)
        except TooFast:
            raise
        except Refused as refusal:
            form.add_error("username", str(refusal))
        else:
            messages.success(request, gettext("Your name is now %(name)s.") % {"name": name})
            return redirect("account")
    context = {
        "form": form,
        "next_change_at": renaming.next_change_at(player),
        "once_in": renaming.ONCE_IN.days,
        "held_for": renaming.HELD_FOR.days,
    }
    return render(request, "players/name.html", context)
