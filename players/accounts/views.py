"""The pages of allauth's that this site adds to."""

from contextlib import suppress
from typing import Any

from allauth.account import views as stock
from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.email_verification import send_verification_email_to_address
from allauth.account.internal.stagekit import stash_login
from allauth.account.models import EmailAddress
from allauth.account.stages import EmailVerificationStage, LoginStageController
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from core.refusals import Refused
from players.accounts.mail import UNSENT
from players.accounts.signup_links import follow_link
from players.http.requests import player_of, sender_of
from players.models import Player
from players.services import addresses

_TOO_SOON = _("A link was sent a moment ago. Give it three minutes.")


class _StaysIfUnsent:
    """The page that follows would say that a mail was sent."""

    def form_valid(self: Any, form: forms.Form) -> Any:
        self.request.session.pop(UNSENT, None)
        reply = super().form_valid(form)  # type: ignore[misc]
        return self.form_invalid(form) if self.request.session.pop(UNSENT, None) else reply


class AskForReset(_StaysIfUnsent, stock.PasswordResetView):  # type: ignore[misc]
    pass


class AskForCode(_StaysIfUnsent, stock.RequestReauthenticationCodeView):  # type: ignore[misc]
    pass


class Addresses(stock.EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        player = player_of(request)
        addresses.mark_main(player)
        chosen = EmailAddress.objects.filter(
            user=player, email=request.POST.get("email", "").lower()
        ).first()
        if chosen and "action_primary" in request.POST and addresses.is_taken(chosen.email, player):
            messages.error(request, gettext("That address already has an account."))
            return redirect("account_email")
        reply = super().post(request, *args, **kwargs)
        if chosen and "action_send" in request.POST and not self._did_send_verification_email:
            messages.info(request, _TOO_SOON)
        return reply


class _CorrectionForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail"), max_length=254, help_text=_("If this is not your address, correct it.")
    )


def check_your_mail(request: HttpRequest) -> HttpResponse:
    """Whoever has just given the password of an unconfirmed account may correct its address."""
    stage = LoginStageController.enter(request, EmailVerificationStage.key)
    player = stage and stage.login.user
    form = None
    if stage and not (player and (addresses.has_confirmed(player) or not player.is_active)):
        shown = stage.login.email or (
            EmailAddress.objects.get_primary_email(player) if player else ""
        )
        sent = request.POST if request.method == "POST" else None
        form = _CorrectionForm(sent, initial={"email": shown})
        if form.is_valid():
            addresses.count_correction(sender_of(request))
            email = form.cleaned_data["email"].lower()
            if not player and email != shown:  # The first had an account, so none was made.
                messages.info(request, gettext("Please sign up again with that address."))
                return redirect(reverse("account_signup", query={"email": email}))
            _send_link(request, player, email)
            stage.login.email = email
            stash_login(request, stage.login)
            return redirect("account_email_verification_sent")
    elif request.method == "POST":
        messages.info(request, gettext("Sign in again to go on."))
        return redirect("account_login")
    context = {
        "form": form,
        "unsent": UNSENT in request.session,
        "no_address": form and not form.initial["email"],
    }
    return render(request, "account/verification_sent.html", context)


def _send_link(request: HttpRequest, player: Player | None, email: str) -> None:
    """If the address has an account already, only its mailbox is told so."""
    address = EmailAddress(email=email)
    if player:
        old = player.email.lower()
        own = EmailAddress.objects.filter(user=player, email=email, primary=True).first()
        with suppress(Refused):
            address = own or addresses.replace_addresses(player, email, confirmed=False)
        if player.last_login and old and address.pk and old != email:
            change = {"from_email": old, "to_email": email}
            get_adapter().send_notification_mail("account/email/email_changed", player, change, old)
    if not send_verification_email_to_address(request, address, signup=True):
        messages.info(request, _TOO_SOON)


@require_safe
def signup_link(request: HttpRequest, token: str) -> HttpResponse:
    follow_link(request, token)
    return redirect("account_signup")
