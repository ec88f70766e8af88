import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


def _new_token() -> str:
    return secrets.token_urlsafe(16)


def _in_two_weeks() -> datetime:
    return timezone.now() + timedelta(weeks=2)


class SignupLink(models.Model):
    """Lets people join while sign-up is by invitation only."""

    note = models.CharField(
        _("note"), max_length=100, help_text=_("Whom it is for. Only staff see this.")
    )
    token = models.CharField(max_length=32, unique=True, default=_new_token, editable=False)
    uses_left = models.PositiveSmallIntegerField(_("uses left"), default=1)
    expires_at = models.DateTimeField(_("expires"), default=_in_two_weeks)

    class Meta:
        verbose_name = _("sign-up link")
        verbose_name_plural = _("sign-up links")

    def __str__(self) -> str:
        return self.note

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("players:signup_link", args=[self.token])
