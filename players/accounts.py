"""Where this site's accounts differ from allauth's."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import get_next_redirect_url
from allauth.core import context as current
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ImproperlyConfigured
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players import signup_links
from players.models import Player, PushDevice
from players.notices import devices
from players.refusals import Refused
from players.time_zones import browser_zone_name

_log = logging.getLogger(__name__)

# Arriving signed in or out says this by itself.
_UNSAID = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": gettext_lazy("That address or password is wrong."),
        "username_password_mismatch": gettext_lazy("That name or password is wrong."),
        "username_taken": gettext_lazy("That name is taken."),
        "email_taken": gettext_lazy("That address already has an account."),
    }

    def new_user(self, request: HttpRequest) -> Player:
        return Player(time_zone=browser_zone_name(request))

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP or signup_links.is_invited(request)

    def save_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            with transaction.atomic():
                if not settings.OPEN_SIGNUP:
                    signup_links.use_link(request)
                return super().save_user(request, *args, **kwargs)
        except IntegrityError as error:  # The form was sent twice at once.
            raise Refused(_("That name is taken.")) from error

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return str(super().get_client_ip(request))
        except ImproperlyConfigured:
            _log.warning("A request passed fewer proxies than WORDSITE_PROXIES says.")
            return str(request.META["REMOTE_ADDR"])

    def is_safe_url(self, url: str) -> bool:
        """allauth's own check also trusts localhost, and raises on a malformed address."""
        return url_has_allowed_host_and_scheme(url, current.request.get_host())

    def get_email_confirmation_url(self, request: HttpRequest | None, confirmation: Any) -> str:
        """The link leads on to where they were going, as mail often opens in another browser."""
        url = str(super().get_email_confirmation_url(request, confirmation))
        heading_for = request and get_next_redirect_url(request)
        return f"{url}?{urlencode({'next': heading_for})}" if heading_for else url

    def send_mail(self, *args: Any, **kwargs: Any) -> None:
        try:
            super().send_mail(*args, **kwargs)
        except OSError as error:
            _log.error("An account mail could not be sent: %r", error)
            messages.error(
                current.request,
                _("We could not send the e-mail. Please try again in a few minutes."),
            )

    def logout(self, request: HttpRequest) -> None:
        """Whoever uses this browser next must not get this player's notices."""
        PushDevice.objects.filter(pk=request.session.get(devices.SESSION_KEY, 0)).delete()
        super().logout(request)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template not in _UNSAID:
            super().add_message(request, level, message_template, *args, **kwargs)

    def render_mail(
        self, template_prefix: str, email: str, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        site = {"name": settings.SITE_NAME, "domain": context["current_site"].domain}
        context = context | {"current_site": site}
        # Whoever asks for a new password is not signed in, but may have chosen a language.
        chosen = getattr(context.get("user"), "language", "")
        with translation.override(chosen or translation.get_language()):
            return super().render_mail(template_prefix, email, context, *args, **kwargs)
