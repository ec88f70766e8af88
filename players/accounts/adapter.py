"""Where this site's accounts differ from allauth's."""

import logging
from typing import Any

from allauth.account.models import EmailAddress
from allauth.core import context as current
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.refusals import Refused
from players.accounts import newcomers, signup_links
from players.accounts.mail import MailingAdapter
from players.http.requests import browser_zone_name
from players.models import Player
from players.services import addresses, renaming

_log = logging.getLogger(__name__)


def _needs_no_link(request: HttpRequest) -> bool:
    return settings.OPEN_SIGNUP or newcomers.may_sign_up(request)


class AccountAdapter(MailingAdapter):
    error_messages = MailingAdapter.error_messages | {
        "email_password_mismatch": gettext_lazy("That address or password is wrong."),
        "username_password_mismatch": gettext_lazy("That name or password is wrong."),
        "username_taken": gettext_lazy("That name is taken."),
        "email_taken": gettext_lazy("That address already has an account."),
    }

    def new_user(self, request: HttpRequest) -> Player:
        return Player(time_zone=browser_zone_name(request))

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return _needs_no_link(request) or signup_links.is_invited(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if not shallow and renaming.is_held(username):
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow))

    def save_user(self, request: HttpRequest, user: Player, form: Any) -> Player:
        super().save_user(request, user, form, commit=False)  # Hashing is slow, so take no lock.
        if addresses.must_be_confirmed():
            user.confirm_by = timezone.now() + addresses.CONFIRM_WITHIN
        with transaction.atomic():
            user.save()
            if renaming.is_held(user.username):
                raise Refused(_("That name is taken."), "name_taken")
            if not _needs_no_link(request):
                signup_links.use_link(request)
            newcomers.expect(request, user)
            addresses.drop_unconfirmed_extras(user.email)
        return user

    def post_login(self, request: HttpRequest, user: Player, **details: Any) -> Any:
        details["redirect_url"] = newcomers.welcome(request, user) or details["redirect_url"]
        return super().post_login(request, user, **details)

    def set_password(self, user: Player, password: str) -> None:
        """Saving the whole row could undo a suspension that came in the meantime."""
        user.set_password(password)
        user.save(update_fields=["password"])

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        player, email = email_address.user, email_address.email
        main = player.email
        if not addresses.confirm(email_address):
            messages.error(request, _("Another account has already confirmed this address."))
            return False
        if main and main.lower() != email:
            self.send_notification_mail("account/email/email_added", player, {"added": email}, main)
        newcomers.admit(player)
        return bool(super().confirm_email(request, email_address))

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return not email_address.primary and email_address.email != email_address.user.email

    def get_reauthentication_methods(self, user: Player) -> list[dict[str, Any]]:
        """An unlocked phone holds the mailbox too, so a mailed code replaces no second factor."""
        methods = super().get_reauthentication_methods(user)
        guarded = any(method["id"].startswith("mfa_") for method in methods)
        return [one for one in methods if not guarded or one["id"] != "reauthenticate_by_code"]

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """One allowance for an account, by whichever name, address or host it is tried."""
        typed = credentials.get("email", credentials.get("username", "")).lower()
        if "@" in typed:
            players = addresses.holders_of(typed) or Player.objects.filter(
                emailaddress__email=typed
            )
        else:
            players = Player.objects.filter(username__iexact=typed)
        return f"player:{players[0].pk}" if players else f"typed:{typed}"

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return str(super().get_client_ip(request))
        except ImproperlyConfigured:
            _log.warning("A request passed fewer proxies than WORDSITE_PROXIES says.")
            return str(request.META["REMOTE_ADDR"])

    def is_safe_url(self, url: str) -> bool:
        """allauth's own check also trusts localhost, and raises on a malformed address."""
        return url_has_allowed_host_and_scheme(url, current.request.get_host())
