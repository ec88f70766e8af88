"""allauth's forms in this site's words: a player has a name, and labels are not repeated."""

from collections.abc import Mapping
from typing import Any, ClassVar

from allauth.account import forms as stock
from allauth.mfa.base.forms import AuthenticateForm, ReauthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.webauthn.forms import AddWebAuthnForm
from allauth.socialaccount import forms as stock_social
from django.db import IntegrityError
from django.forms import Field
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.refusals import Refused
from players.services import addresses

_PASSWORD_HELP = _("At least 8 characters, and not a common one.")
_NEWCOMER = {
    "username": {"label": _("Name"), "help_text": _("Other players see this name.")},
    "email": {
        "label": _("E-mail"),
        "help_text": _("For a forgotten password, and notices if you want them. Never shown."),
    },
    "password1": {"label": _("Password"), "help_text": _PASSWORD_HELP},
}
_NEW_PASSWORD = {
    "oldpassword": {"label": _("Current password")},
    "password1": {"label": _("New password"), "help_text": _PASSWORD_HELP},
    "password2": {"label": _("New password again")},
}
_CODE = {"code": {"help_text": _("From your authenticator app, or a recovery code.")}}


class _Reworded:
    fields: dict[str, Field]
    wording: ClassVar[Mapping[str, Mapping[str, object]]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            for attribute, text in self.wording.get(name, {}).items():
                setattr(field, attribute, text)
            field.widget.attrs.pop("placeholder", None)
            if name in {"login", "username"}:  # A phone would capitalise or "correct" a name.
                field.widget.attrs |= {
                    "autocapitalize": "none",
                    "autocomplete": "username",
                    "autocorrect": "off",
                    "autofocus": True,
                    "spellcheck": "false",
                }


class _NewAccount(stock.BaseSignupForm):  # type: ignore[misc]
    def validate_unique_email(self, value: str) -> str:
        return str(super().validate_unique_email(value)) if addresses.holders_of(value) else value

    def try_save(self, request: HttpRequest) -> Any:
        try:
            return super().try_save(request)
        except IntegrityError:  # Another sign-up came first: answer as if it had been long before.
            self.full_clean()
            if self.errors:
                raise Refused(next(iter(self.errors.values()))[0], "signup_taken") from None
            return super().try_save(request)


class SignIn(_Reworded, stock.LoginForm):  # type: ignore[misc]
    wording = {"login": {"label": _("Name or e-mail")}}


class SignUp(_Reworded, _NewAccount, stock.SignupForm):  # type: ignore[misc]
    wording = _NEWCOMER
    field_order = ["username", "email", "password1"]


class SocialSignUp(_Reworded, _NewAccount, stock_social.SignupForm):  # type: ignore[misc]
    wording = _NEWCOMER


class AddEmail(_Reworded, stock.AddEmailForm):  # type: ignore[misc]
    wording = {"email": {"label": _("Another address")}}


class AskForReset(_Reworded, stock.ResetPasswordForm):  # type: ignore[misc]
    wording = {"email": {"label": _("E-mail")}}

    def clean_email(self) -> str:
        """A suspended holder is included, and is mailed the reason instead of a link."""
        email = str(self.cleaned_data["email"]).lower()
        self.users = list(addresses.holders_of(email))
        return email


class ResetPassword(_Reworded, stock.ResetPasswordKeyForm):  # type: ignore[misc]
    wording = _NEW_PASSWORD


class ChangePassword(_Reworded, stock.ChangePasswordForm):  # type: ignore[misc]
    wording = _NEW_PASSWORD


class SetPassword(_Reworded, stock.SetPasswordForm):  # type: ignore[misc]
    wording = _NEW_PASSWORD


class ConfirmPassword(_Reworded, stock.ReauthenticateForm):  # type: ignore[misc]
    pass


class EnterCode(_Reworded, AuthenticateForm):  # type: ignore[misc]
    wording = _CODE


class ConfirmCode(_Reworded, ReauthenticateForm):  # type: ignore[misc]
    wording = _CODE


class SetUpApp(_Reworded, ActivateTOTPForm):  # type: ignore[misc]
    pass


class AddPasskey(_Reworded, AddWebAuthnForm):  # type: ignore[misc]
    wording = {
        "passwordless": {
            "label": _("Sign in with it alone"),
            "help_text": _("Otherwise it is asked for after your password."),
            "initial": True,
        }
    }
