"""The mail about an account, and what the pages say when it cannot be sent."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import get_next_redirect_url
from allauth.core import context as current
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils import translation
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from players.models import Player
from players.services import sending

UNSENT = "mail_unsent"  # in the session, while the last mail that it asked for has failed

_log = logging.getLogger(__name__)

# Arriving signed in or out says this by itself.
_UNSAID = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}


class MailingAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def get_email_confirmation_url(self, request: HttpRequest | None, confirmation: Any) -> str:
        """The link leads on to where they were going, as mail often opens in another browser."""
        url = str(super().get_email_confirmation_url(request, confirmation))
        heading_for = request and get_next_redirect_url(request)
        return f"{url}?{urlencode({'next': heading_for})}" if heading_for else url

    def send_notification_mail(
        self,
        template_prefix: str,
        user: Player,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        context = (context or {}) | {"user": user, "tells_of_change": True}
        super().send_notification_mail(template_prefix, user, context, email)

    def send_password_reset_mail(self, user: Player, email: str, context: dict[str, Any]) -> None:
        if user.is_active:
            super().send_password_reset_mail(user, email, context)
        else:
            self.send_mail("account/email/suspended", email, {"user": user})

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        request = current.request
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            sending.note_failure("mail")
            _log.error("An account mail could not be sent: %s", repr(error).replace(email, "…"))
            if context.get("tells_of_change"):
                text = _("The change is saved, but we could not send the e-mail that tells of it.")
                messages.warning(request, text)
                return
            request.session[UNSENT] = True
            # Or allauth would skip the next try in silence, as too soon after this one.
            ratelimit.clear(request, action="confirm_email", key=email.lower())
            messages.error(
                request, _("We could not send the e-mail. Please try again in a few minutes.")
            )
        else:
            sending.note_success("mail")
            request.session.pop(UNSENT, None)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        untrue = message_template.endswith("_sent.txt") and UNSENT in request.session
        if not untrue and message_template not in _UNSAID:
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
