"""A notice as an e-mail, with a link that stops more of its kind."""

import smtplib
from collections.abc import Sequence
from email.header import Header
from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from players.models import Notice, Player, PushKey
from players.notices.failures import AddressGone, NotSent, ServiceDown
from players.notices.push import private_pem
from players.notices.wording import Wording, kinds
from players.services import sending

_SALT = "players.unsubscribe"


def verified_address(player: Player) -> str | None:
    addresses = player.emailaddress_set.all()  # type: ignore[attr-defined]
    verified = sorted((not a.primary, a.email) for a in addresses if a.verified)
    return verified[0][1] if verified else None


def send_mail(
    notice: Notice, wording: Wording, address: str, parts: Sequence[Wording] = ()
) -> None:
    """With `parts`, it is about several notices: `notice` is the latest, and `wording` the head."""
    token = _signer(private_pem()).sign(f"{notice.player_id}:{notice.kind}")
    unsubscribe_url = settings.SITE_URL + reverse("players:unsubscribe", args=[token])
    context = {
        "wording": wording,
        "parts": parts,
        "site_url": settings.SITE_URL,
        "unsubscribe_url": unsubscribe_url,
        "settings_url": settings.SITE_URL + reverse("players:notices"),
    }
    # The same on every try, so that a mailbox can drop a copy whose receipt never reached us.
    identity = f"notice.{notice.pk}.{notice.created_at.timestamp():.0f}"
    message = EmailMessage(
        subject=_subject(f"[{settings.SITE_NAME}] {wording.title}"),
        body=render_to_string("players/notice_mail.txt", context),
        to=[address],
        headers={
            "Message-ID": f"<{identity}@{urlsplit(settings.SITE_URL).hostname}>",
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    try:
        _send(message)
    except NotSent:
        sending.note_failure("mail")
        raise
    sending.note_success("mail")


def _send(message: EmailMessage) -> None:
    """Errors are retold without their text, which would put the address in the log."""
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        code = min(code for code, _reason in error.recipients.values())
        raise (AddressGone if code >= 500 else NotSent)(f"recipient refused with {code}") from None
    except smtplib.SMTPDataError as error:
        raise NotSent(f"message refused with {error.smtp_code}") from None
    except OSError as error:
        raise ServiceDown(repr(error)) from None


def _subject(text: str) -> str:
    """One line. Left as it is, a name like "=?utf-8?q?=40?=" would be decoded by its reader."""
    line = " ".join(text.split())
    return Header(line, "utf-8").encode(linesep="") if "=?" in line else line


def read_unsubscribe_token(token: str) -> tuple[Player, str] | None:
    stored = PushKey.objects.first()
    try:
        player_id, kind = _signer(stored.private_pem if stored else None).unsign(token).split(":")
    except signing.BadSignature:
        return None
    player = Player.objects.filter(pk=player_id, deleted_at=None).first()
    return (player, kind) if player and kind in kinds() else None


def _signer(key: str | None) -> signing.Signer:
    """Signs with a key from the database, so that links outlive a change of the secret key."""
    return signing.Signer(key=key, salt=_SALT, fallback_keys=[settings.SECRET_KEY])
