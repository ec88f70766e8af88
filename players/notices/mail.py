"""A notice as an e-mail, with a link that stops more of its kind."""

import smtplib
from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from players.models import Notice, Player
from players.notices.failures import AddressGone, NotSent, ServiceDown
from players.notices.wording import Wording

_SALT = "players.unsubscribe"


def verified_address(player: Player) -> str | None:
    addresses = player.emailaddress_set.all()  # type: ignore[attr-defined]
    verified = sorted((not a.primary, a.email) for a in addresses if a.verified)
    return verified[0][1] if verified else None


def send_mail(notice: Notice, wording: Wording, address: str) -> None:
    token = signing.Signer(salt=_SALT).sign(f"{notice.player_id}:{notice.kind}")
    unsubscribe_url = settings.SITE_URL + reverse("players:unsubscribe", args=[token])
    context = {
        "wording": wording,
        "url": settings.SITE_URL + wording.path,
        "unsubscribe_url": unsubscribe_url,
        "settings_url": settings.SITE_URL + reverse("players:notices"),
    }
    # The same on every try, so that a mailbox can drop a copy whose receipt never reached us.
    identity = f"notice.{notice.pk}.{notice.created_at.timestamp():.0f}"
    message = EmailMessage(
        subject=f"[{settings.SITE_NAME}] {' '.join(wording.title.split())}",
        body=render_to_string("players/notice_mail.txt", context),
        to=[address],
        headers={
            "Message-ID": f"<{identity}@{urlsplit(settings.SITE_URL).hostname}>",
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    # Errors are retold without their text, which would put the address in the log.
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        code = min(code for code, _reason in error.recipients.values())
        raise (AddressGone if code >= 500 else NotSent)(f"recipient refused with {code}") from None
    except smtplib.SMTPDataError as error:
        raise NotSent(f"message refused with {error.smtp_code}") from None
    except OSError as error:
        raise ServiceDown(repr(error)) from None


def read_unsubscribe_token(token: str) -> tuple[Player, Notice.Kind] | None:
    try:
        player_id, kind = signing.Signer(salt=_SALT).unsign(token).split(":")
    except signing.BadSignature:
        return None
    player = Player.objects.filter(pk=player_id, deleted_at=None).first()
    return (player, Notice.Kind(kind)) if player else None
