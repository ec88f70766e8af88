"""A stream knows no session, so a sign-in that ends has the player's open pages ask again."""

from typing import Any

from allauth.account.signals import password_changed, password_reset, password_set
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver

from players.models import Player
from players.services.changes import bump


@receiver([user_logged_out, password_changed, password_set, password_reset])
def _outdate_streams(user: Player | None, **kwargs: Any) -> None:
    if user:
        bump(user.pk)
