"""The browsers that players have turned web push on in."""

import re
from base64 import urlsafe_b64decode
from fnmatch import fnmatchcase

from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.limits import Limit
from core.refusals import Refused
from players.accounts.device_sessions import signed_in_devices
from players.models import Player, PushDevice, PushOffer

# An endpoint comes from the player, and the worker will post to it from inside our network.
_PUSH_SERVICES = [
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
]
# Narrower than a URL, so that no two parsers can disagree about its host.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]+)?)/[\w\-.~%/:?=&+]*", re.ASCII)
_MAX_DEVICES = 10
_ADDING = Limit("push-devices", 20, 3600)


def push_service_of(endpoint: str) -> str | None:
    """The endpoint's origin, if that is a browser maker's push service."""
    match = _ENDPOINT.fullmatch(endpoint) if len(endpoint) <= 2000 else None
    if match and any(fnmatchcase(match[1], service) for service in _PUSH_SERVICES):
        return match[1]
    return None


def takes_push(player: Player) -> bool:
    return any(push_service_of(device.endpoint) for device in signed_in_devices(player))


def add_device(player: Player, endpoint: str, public_key: str, secret: str) -> PushDevice:
    """Add a subscription, taking it over from whoever used that browser before."""
    if not push_service_of(endpoint):
        raise Refused(
            _("This browser uses a push service that this site does not send to."),
            "unknown_push_service",
        )
    if not _are_keys(public_key, secret):
        raise Refused(_("This browser sent push keys that cannot be used."), "bad_push_keys")
    _ADDING.spend(player.pk)
    fields = {"public_key": public_key, "secret": secret, "added_at": timezone.now()}
    with transaction.atomic():
        Player.objects.lock(player.pk)
        device, _created = PushDevice.objects.update_or_create(
            endpoint=endpoint, defaults={"player": player, **fields}
        )
        oldest = player.push_devices.order_by("-added_at")[_MAX_DEVICES:]
        PushDevice.objects.filter(pk__in=oldest).delete()
        PushOffer.objects.update_or_create(player=player, defaults={"awaits_install": False})
    return device


def remove_device(player: Player, endpoint: str) -> None:
    player.push_devices.filter(endpoint=endpoint).delete()


def _are_keys(public_key: str, secret: str) -> bool:
    """Whether these are an uncompressed P-256 point and 16 bytes, in URL-safe base64."""
    if not re.fullmatch(r"[\w-]{87}=? [\w-]{22}(==)?", f"{public_key} {secret}", re.ASCII):
        return False
    try:
        point = urlsafe_b64decode(public_key + "=")
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return True
