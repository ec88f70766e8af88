"""allauth's stock pages would show second factors' secrets, and let anyone's be made up."""

from importlib import import_module
from typing import Any

from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.http import HttpRequest

import_module("allauth.mfa.admin")
import_module("allauth.socialaccount.admin")
admin.site.unregister([Authenticator, SocialAccount, SocialApp, SocialToken])


class _RemoveOnly(admin.ModelAdmin[Any]):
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
