import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


def _new_token() -> str:
    return secrets.token_urlsafe(16)


def _in_two_weeks() -> datetime:
    return timezone.now() + timedelta(weeks=2)


class SignupLink(models.Model):
    """Lets people join while sign-up is by invitation only."""

    note = models.CharField(max_length=100, help_text="Whom it is for. Only staff see this.")
    token = models.CharField(max_length=32, unique=True, default=_new_token, editable=False)
    uses_left = models.PositiveSmallIntegerField(default=1)
    expires_at = models.DateTimeField(default=_in_two_weeks)

    class Meta:
        verbose_name = "sign-up link"

    def __str__(self) -> str:
        return self.note

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("players:signup_link", args=[self.token])
