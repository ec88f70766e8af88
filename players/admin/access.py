"""Who may use the admin's pages that lead into accounts or give rights."""

import time
from typing import Any

from allauth.account.authentication import get_authentication_records
from allauth.core.exceptions import ReauthenticationRequired
from django.contrib import admin
from django.http import HttpRequest

from players.http.requests import player_of

_FRESH_SECONDS = 15 * 60


def ask_superuser_to_confirm(request: HttpRequest) -> None:
    """A superuser's unlocked phone would otherwise open every account, their own included."""
    player = player_of(request)
    proofs = get_authentication_records(request, player)
    if player.is_superuser and proofs and time.time() - proofs[-1]["at"] > _FRESH_SECONDS:
        raise ReauthenticationRequired


class Guarded(admin.ModelAdmin[Any]):
    """Only a superuser writes here, whatever permissions others have been given."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return player_of(request).is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return player_of(request).is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return player_of(request).is_superuser

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        ask_superuser_to_confirm(request)
        return super().changeform_view(request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        ask_superuser_to_confirm(request)
        return super().delete_view(request, *args, **kwargs)

    def response_action(self, request: HttpRequest, queryset: Any) -> Any:
        ask_superuser_to_confirm(request)
        return super().response_action(request, queryset)
