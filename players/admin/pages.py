from dataclasses import replace
from functools import partial
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from core.refusals import Refused
from players.admin.access import Guarded, ask_superuser_to_confirm
from players.admin.photos import photo_of
from players.http.requests import player_of
from players.models import FriendGroup, Outage, Player, SignupLink
from players.services import addresses, faces, renaming, suspension
from players.services.staff import keep_a_superuser

_RIGHTS = ["is_staff", "is_superuser", "groups"]


class _AddForm(AdminUserCreationForm):
    def clean_username(self) -> str:
        if renaming.is_held(self.cleaned_data["username"]):
            raise forms.ValidationError(_("That name is taken."))
        return super().clean_username()


class _ChangeForm(UserChangeForm[Player]):
    remove_photo = forms.BooleanField(label=_("Remove the photo"), required=False)

    def clean_display_name(self) -> str:
        try:
            return faces.tidy_display_name(self.cleaned_data["display_name"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if "email" in self.changed_data:
            if not email:
                raise forms.ValidationError(self.fields["email"].error_messages["required"])
            if addresses.is_taken(email, by_other_than=self.instance):
                raise forms.ValidationError(_("That address already has an account."))
        return email


@admin.register(Player)
class PlayerAdmin(Guarded, UserAdmin[Player]):
    """Staff who may change players can rename and suspend those who hold no rights."""

    form, add_form = _ChangeForm, _AddForm
    list_display = ["listed_name", "email", "date_joined", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    readonly_fields = ["time_zone", "last_login", "date_joined"]

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if not obj:
            return self.add_fieldsets
        password = ["password"] if player_of(request).is_superuser else []
        photo = ["photo"] if obj.photo_version else []
        if photo and self.has_change_permission(request, obj):
            photo.append("remove_photo")
        return [
            (None, {"fields": ["username", "email", *password, *self.readonly_fields]}),
            (_("Profile"), {"fields": ["display_name", *photo]}),
            (_("Access"), {"fields": ["is_active", *_RIGHTS]}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        # Whoever sets the address can have a new password sent there.
        reserved = [] if player_of(request).is_superuser else ["email", *_RIGHTS]
        return [*self.readonly_fields, "photo", *reserved]

    @admin.display(description=_("name"), ordering="username")
    def listed_name(self, player: Player) -> str:
        """The stored name, which tells one deleted account from another."""
        return replace(player.face, name=player.username).marked_name

    @admin.display(description=_("Photo"))
    def photo(self, player: Player) -> str:
        return photo_of(player)

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        editor = player_of(request)
        if obj and (obj.is_bot or obj.deleted_at):
            return False
        if obj and (obj.is_staff or obj.is_superuser):
            return editor.is_superuser
        return editor.has_perm("players.change_player")

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Opponents keep their games, so an account is anonymised, never removed."""
        return False

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        if not player_of(request).is_superuser:
            raise PermissionDenied
        if self.get_object(request, id) == request.user:
            return redirect("account_change_password")
        ask_superuser_to_confirm(request)
        return super().user_change_password(request, id, form_url)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refused as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return redirect(request.get_full_path())

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        """Each changed field goes through its service, and no other is written."""
        if not change:
            obj.save()
            return
        changed, stored = set(form.changed_data), Player.objects.get(pk=obj.pk)
        if "is_active" in changed:
            if obj.is_active:
                suspension.lift(stored)
            else:
                suspension.suspend(stored, player_of(request))
        if rights := changed & {"is_staff", "is_superuser"}:
            if not (obj.is_staff and obj.is_superuser):
                keep_a_superuser(stored)
            obj.save(update_fields=rights)
        if "username" in changed:
            renaming.rename(stored, obj.username)
        if "display_name" in changed and obj.display_name:
            faces.set_display_name(stored, obj.display_name)
        emptied = "display_name" in changed and not obj.display_name
        faces.take_down(stored, photo="remove_photo" in changed, display_name=emptied)
        if "email" in changed and obj.email != (old := stored.email.lower()):
            addresses.replace_addresses(stored, obj.email, confirmed=True)
            if old:
                told = {"from_email": old, "to_email": obj.email}
                tell = get_adapter(request).send_notification_mail
                transaction.on_commit(partial(tell, "account/email/email_changed", obj, told, old))


@admin.register(SignupLink)
class SignupLinkAdmin(admin.ModelAdmin[SignupLink]):
    list_display = ["note", "link", "uses_left", "expires_at"]


@admin.register(FriendGroup)
class FriendGroupAdmin(admin.ModelAdmin[FriendGroup]):
    """Staff decide only whether a group's link signs people up. Its organisers run the rest."""

    list_display = ["name", "owner", "admits_newcomers"]
    list_select_related = ["owner"]
    list_filter = ["admits_newcomers"]
    search_fields = ["name", "owner__username"]
    fields = ["name", "owner", "admits_newcomers"]
    readonly_fields = ["name", "owner"]
    view_on_site = False  # Its page is for its members.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: FriendGroup | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: FriendGroup, form: Any, change: bool) -> None:
        obj.save(update_fields=["admits_newcomers"])


@admin.register(Outage)
class OutageAdmin(admin.ModelAdmin[Outage]):
    list_display = ["began", "ended"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Outage | None = None) -> bool:
        return False

    has_delete_permission = has_change_permission
