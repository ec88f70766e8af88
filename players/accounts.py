"""Where this site's accounts differ from allauth's."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from players.models import Player
from players.time_zones import browser_zone_name

# Arriving signed in or out says this by itself.
_UNSAID = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def new_user(self, request: HttpRequest) -> Player:
        return Player(time_zone=browser_zone_name(request))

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
        return super().render_mail(template_prefix, email, context, *args, **kwargs)
