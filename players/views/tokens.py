"""The player's tokens for the API, in Settings."""

import secrets

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_variables
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.refusals import Refused
from players.http.requests import link_to, player_of
from players.models import Token
from players.services import tokens


class _TokenForm(forms.Form):
    name = forms.CharField(
        label=_("What is it for?"),
        max_length=Token._meta.get_field("name").max_length,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    scope = forms.TypedChoiceField(
        label=_("What may it do?"),
        help_text=_(
            "Reading includes your racks and chats. Playing includes inviting and chatting."
        ),
        choices=Token.Scope.choices,
        coerce=Token.Scope,
        initial=Token.Scope.READ,
        widget=forms.RadioSelect,
    )
    key = forms.CharField(
        max_length=32,
        required=False,
        widget=forms.HiddenInput,
        initial=lambda: secrets.token_hex(8),
    )


@login_required
@require_safe
def token_list(request: HttpRequest) -> HttpResponse:
    return render(
        request, "players/tokens.html", {"tokens": player_of(request).tokens.order_by("-pk")}
    )


@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_variables()
def new_token(request: HttpRequest) -> HttpResponse:
    """The secret is in this reply alone. A redirect would have to keep it somewhere."""
    player, form = (
        player_of(request),
        _TokenForm(request.POST if request.method == "POST" else None),
    )
    status = 422 if form.is_bound else 200
    if form.is_valid():
        name, scope, key = (form.cleaned_data[field] for field in ("name", "scope", "key"))
        try:
            secret, is_new = tokens.make(player, name, scope, key)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            if is_new:
                mail = "account/email/token_made"
                get_adapter(request).send_notification_mail(mail, player, {"token_name": name})
            context = {"name": name, "secret": secret, "me": link_to(request, "/api/v1/me")}
            return render(request, "players/token_made.html", context)
    return render(request, "players/token_new.html", {"form": form}, status=status)


@login_required
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    if not tokens.revoke(player_of(request), pk):
        raise Http404
    messages.success(request, gettext("That token no longer works."))
    return redirect("players:tokens")
