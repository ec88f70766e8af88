"""What the checks say. Like every command, they say it in English."""

from urllib.parse import unquote, urlsplit

from django.conf import settings

from wordsite.database.troubles import describe
from wordsite.health.findings import Finding, Level

TIMEOUT_SECONDS = 4
_CLOCK_SECONDS = 5


def fine(topic: str, text: str) -> Finding:
    return Finding(topic, Level.OK, text)


def warning(topic: str, text: str, mend: str) -> Finding:
    return Finding(topic, Level.WARNING, text, mend)


def fault(topic: str, text: str, mend: str) -> Finding:
    return Finding(topic, Level.FAULT, text, mend)


def clock_against(other: str, seconds_ahead: float) -> Finding:
    if abs(seconds_ahead) <= _CLOCK_SECONDS:
        return fine("clock", f"This machine's clock agrees with {other}.")
    way = "ahead of" if seconds_ahead > 0 else "behind"
    return fault(
        "clock",
        f"This machine's clock is {abs(seconds_ahead):,.0f} seconds {way} {other}.",
        "Have every machine keep time, as with `timedatectl set-ntp true`. Deadlines depend on it.",
    )


def cause_of(error: BaseException) -> str:
    return quoted(describe(error)).rstrip(".")


def quoted(text: str) -> str:
    """Words from another program, without this site's secrets and safe for a terminal."""
    passwords = [
        settings.SECRET_KEY,
        settings.METRICS_TOKEN,
        settings.EMAIL_HOST_PASSWORD,
        str(settings.DATABASES["default"].get("PASSWORD") or ""),
        unquote(urlsplit(settings.REDIS_URL).password or ""),
    ]
    for password in sorted(filter(None, passwords), key=len, reverse=True):
        text = text.replace(password, "…")
    return "".join(letter if letter.isprintable() else " " for letter in text[:300])
