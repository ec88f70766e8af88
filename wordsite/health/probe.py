"""Lets `wordsite doctor`, and nobody without the secret key, see a request as it arrived."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.http import HttpRequest

_SALT = "wordsite.health.probe"
_SECONDS = 3600  # Long, so that a wrong clock is named as that and not as a wrong key.


@dataclass(frozen=True)
class Arrival:
    host: str
    forwarded_for: str
    forwarded_proto: str
    has_authorization: bool
    proxies: int  # WORDSITE_PROXIES, as the running site has it


def address() -> str:
    return "/healthz?" + urlencode({"probe": signing.TimestampSigner(salt=_SALT).sign("")})


def arrival_of(request: HttpRequest) -> Arrival | None:
    try:
        signing.TimestampSigner(salt=_SALT).unsign(request.GET.get("probe", ""), _SECONDS)
    except signing.BadSignature:
        return None
    return Arrival(
        host=request.headers.get("Host", ""),
        forwarded_for=request.headers.get("X-Forwarded-For", ""),
        forwarded_proto=request.headers.get("X-Forwarded-Proto", ""),
        has_authorization="Authorization" in request.headers,
        proxies=settings.ALLAUTH_TRUSTED_PROXY_COUNT,
    )
