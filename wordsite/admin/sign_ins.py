"""The libraries' own pages show second factors' secrets, and let staff into others' accounts."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin, messages
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from players.admin.access import Guarded
from players.http.requests import player_of
from players.services import addresses

import_module("allauth.account.admin")
import_module("allauth.mfa.admin")
import_module("allauth.socialaccount.admin")
admin.site.unregister([Authenticator, EmailAddress, Group, SocialAccount, SocialApp, SocialToken])


@admin.register(Group)
class _GroupAdmin(Guarded, GroupAdmin):
    pass


class _RemoveOnly(Guarded):
    """For helping a player who has lost a phone or an outside account."""

    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Authenticator)
class _AuthenticatorAdmin(_RemoveOnly):
    fields = list_display = ("user", "type", "created_at", "last_used_at")


@admin.register(SocialAccount)
class _SocialAccountAdmin(_RemoveOnly):
    fields = list_display = ("user", "provider", "date_joined", "last_login")


@admin.register(EmailAddress)
class _AddressAdmin(_RemoveOnly):
    """An address is changed on its player's page, which keeps it the same everywhere."""

    fields = list_display = ("email", "user", "primary", "verified")
    list_filter = ["primary", "verified"]
    search_fields = ["email", "user__username"]
    actions = ["confirm"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_confirm_permission(self, request: HttpRequest) -> bool:
        return player_of(request).is_superuser

    @admin.action(description=_("Mark the addresses as confirmed"), permissions=["confirm"])
    def confirm(self, request: HttpRequest, chosen: Iterable[EmailAddress]) -> None:
        for address in chosen:
            if addresses.confirm(address):
                self.log_change(request, address, [{"changed": {"fields": ["verified"]}}])
            else:
                taken = _("Another account has already confirmed this address.")
                self.message_user(request, f"{address}: {taken}", messages.ERROR)
