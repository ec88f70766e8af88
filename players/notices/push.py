"""A notice as an encrypted web push message."""

import json
from base64 import urlsafe_b64encode
from email.utils import parseaddr

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid

from players.models import PushDevice, PushKey
from players.notices.failures import AddressGone, NotSent, ServiceDown
from players.notices.wording import Wording, badge_of

_TIMEOUT_SECONDS = 5
_KEEP_SECONDS = 12 * 3600  # by the push service, for a device that is off


def public_key() -> str:
    """What a browser subscribes with, in URL-safe base64."""
    point = _site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def send_push(device: PushDevice, wording: Wording) -> None:
    # Only the worker that sends should pay for loading two HTTP clients.
    import requests
    from pywebpush import WebPushException, webpush

    keys = {"p256dh": device.public_key, "auth": device.secret}
    message = {
        "title": wording.title,
        "body": wording.body,
        "path": wording.path,
        "turns": badge_of(device.player),
    }
    # Errors are retold without their text, which would put the secret endpoint in the log.
    try:
        with requests.Session() as session:
            session.max_redirects = 0  # A redirect could lead away from the allowed hosts.
            webpush(
                {"endpoint": device.endpoint, "keys": keys},
                json.dumps(message, ensure_ascii=False),
                vapid_private_key=_site_key(),
                vapid_claims={"sub": f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"},
                headers={"Urgency": "high" if wording.urgent else "normal"},
                ttl=_KEEP_SECONDS,
                timeout=_TIMEOUT_SECONDS,
                requests_session=session,
            )
    except WebPushException as error:
        status = getattr(error.response, "status_code", None)
        raise (AddressGone if status in {404, 410} else NotSent)(f"status {status}") from None
    except (requests.ConnectionError, requests.Timeout) as error:
        raise ServiceDown(type(error).__name__) from None
    except requests.RequestException as error:
        raise NotSent(type(error).__name__) from None


def private_pem() -> str:
    """The site's own secret, made on first use. Being in the database, it is in each backup."""
    return PushKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_key})[0].private_pem


def _site_key() -> Vapid:
    key = Vapid.from_pem(private_pem().encode())
    key.conf["no-strict"] = True  # or it refuses a sender at a host with no dot in its name
    return key


def _new_key() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())
