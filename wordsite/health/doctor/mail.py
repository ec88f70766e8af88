"""Checks the mail server. It sends a message only when it is given an address."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend

from players.services import sending
from wordsite.health.doctor.wording import TIMEOUT_SECONDS, cause_of, fault, fine, quoted, warning
from wordsite.health.findings import Finding


def check_mail(address: str | None) -> Iterator[Finding]:
    server = get_connection(timeout=TIMEOUT_SECONDS)
    if not isinstance(server, EmailBackend):
        # In production the site's state has this, as a fault.
        if address or not settings.PRODUCTION:
            judge = fault if address else warning
            yield judge("mail", "No mail server is set, so no mail is sent.", "Set EMAIL_URL.")
        return
    try:
        server.open()
        yield _send(server, address) if address else _offer_sender(server)
    except OSError as error:
        yield _explain(error)
    finally:
        with suppress(OSError):
            server.close()


def _offer_sender(server: EmailBackend) -> Finding:
    assert server.connection
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    server.connection.ehlo_or_helo_if_needed()
    code, reply = server.connection.mail(sender)
    if code != 250:
        raise smtplib.SMTPSenderRefused(code, reply, sender)
    return fine("mail", f"The server takes mail from {sender}. To send one, add --mail-to ADDRESS.")


def _send(server: EmailBackend, address: str) -> Finding:
    subject, body = f"[{settings.SITE_NAME}] Mail works", "`wordsite doctor` sent this as a test."
    EmailMessage(subject, body, to=[address], connection=server).send()
    sending.note_success("mail")
    return fine("mail", f"The server took a message for {address}. See that it arrives.")


def _explain(error: OSError) -> Finding:
    match error:
        case smtplib.SMTPAuthenticationError():  # Its words could repeat the password, encoded.
            text = f"The server refused the user or password, with code {error.smtp_code}."
            mend = "Correct them in EMAIL_URL, where @ is written %40, : is %3A and / is %2F."
        case smtplib.SMTPSenderRefused():
            text = f"The server refused the sender: {_reply(error.smtp_code, error.smtp_error)}"
            mend = "Set WORDSITE_FROM_EMAIL to an address that EMAIL_URL's user may send from."
        case smtplib.SMTPRecipientsRefused():
            [reply] = error.recipients.values()
            text = f"The server refused the recipient: {_reply(*reply)}"
            mend = "Check the address, and that EMAIL_URL's user may send to other domains."
        case smtplib.SMTPDataError():
            text = f"The server refused the message: {_reply(error.smtp_code, error.smtp_error)}"
            mend = "Ask whoever runs the mail server."
        case ssl.SSLCertVerificationError():
            text = f"The server's certificate is not trusted: {error.verify_message}."
            mend = "Name the server in EMAIL_URL as its certificate does."
        case _:
            text = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT} failed: {cause_of(error)}."
            mend = (
                "Check EMAIL_URL: smtp+tls:// goes with port 587, and smtp+ssl:// with 465."
                " Some hosting firms block mail ports until you ask."
            )
    return fault("mail", text, mend)


def _reply(code: int, words: bytes | str) -> str:
    return f"{code} {quoted(words if isinstance(words, str) else words.decode(errors='replace'))}"
