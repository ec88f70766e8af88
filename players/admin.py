from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from players.models import Outage, Player, SignupLink


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["username", "email", "date_joined", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    readonly_fields = ["time_zone", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "email", "password", *readonly_fields]}),
        (_("Access"), {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Opponents keep their games, so an account is anonymised, never removed."""
        return False


@admin.register(SignupLink)
class SignupLinkAdmin(admin.ModelAdmin[SignupLink]):
    list_display = ["note", "link", "uses_left", "expires_at"]


@admin.register(Outage)
class OutageAdmin(admin.ModelAdmin[Outage]):
    list_display = ["began", "ended"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Outage | None = None) -> bool:
        return False

    has_delete_permission = has_change_permission
