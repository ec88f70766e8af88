"""A push device lasts as long as the sign-in that added it.

A session can end with no request from its browser, so each one is looked up before a push.
"""

from typing import Any

from allauth.account.signals import password_changed, password_reset, password_set
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.dispatch import receiver
from django.http import HttpRequest

from players.models import Player, PushDevice

_DEVICE = "push_device"  # in a session, the device that it added


def tie_to_session(request: HttpRequest, device: PushDevice) -> None:
    request.session[_DEVICE] = device.pk
    PushDevice.objects.filter(pk=device.pk).update(session_key=request.session.session_key)


def signed_in_devices(player: Player) -> list[PushDevice]:
    return [
        device
        for device in player.push_devices.all()
        if not device.session_key
        or SessionStore(device.session_key).get(HASH_SESSION_KEY) == player.get_session_auth_hash()
    ]


def forget_signed_out() -> None:
    tied = PushDevice.objects.exclude(session_key="")
    tied.exclude(session_key__in=Session.objects.values("pk")).delete()


@receiver(user_logged_out)
def _forget_this_browser(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user and (key := request.session.session_key):
        user.push_devices.filter(session_key=key).delete()


@receiver([password_changed, password_set, password_reset])
def _forget_other_browsers(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """The browser that changed the password stays signed in, under a new key."""
    user.push_devices.exclude(pk=request.session.get(_DEVICE, 0)).delete()
    user.push_devices.update(session_key=request.session.session_key or "")
