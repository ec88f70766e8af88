"""Visits the site at its public address, as a browser would. It follows no redirect."""

import json
import ssl
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse

from players.rules import photos
from wordsite.health import probe
from wordsite.health.doctor.wording import (
    TIMEOUT_SECONDS,
    cause_of,
    clock_against,
    fault,
    fine,
    quoted,
    warning,
)
from wordsite.health.findings import Finding
from wordsite.live.tokens import STREAM_PATH, Grant

# What a visitor might claim. The address is one of those kept for examples, and is never contacted.
_CLAIMED = "192.0.2.1"
_MOST_BYTES = 65_536


def check_proxy() -> Iterator[Finding]:
    if not (url := settings.PUBLIC_URL):
        yield warning(
            "address",
            "WORDSITE_URL is not set, so no proxy and no event stream were checked.",
            "Set it to the public address before the site goes on the internet.",
        )
        return
    claims = {"X-Forwarded-For": _CLAIMED, "Authorization": "Bearer none"}
    try:
        with _ask(probe.address(), claims) as reply:
            answered, body = time.time(), reply.read(_MOST_BYTES)
    except ssl.SSLCertVerificationError as error:
        text = f"The certificate of {url} is not trusted: {error.verify_message}."
        yield fault("address", text, "Read the proxy's log, and check this machine's date.")
        return
    except (OSError, HTTPException) as error:
        text = f"{url} cannot be reached: {cause_of(error)}."
        yield fault("address", text, "Check the name's DNS, the firewall, and that the proxy runs.")
        return
    with suppress(ValueError):
        stated = parsedate_to_datetime(reply.getheader("Date", "")).timestamp()
        yield clock_against("the date in the site's replies", answered - stated)
    try:
        arrival = probe.Arrival(**json.loads(body)["arrival"])
    except (ValueError, KeyError, TypeError):
        yield _not_this_site(reply.status, body)
        return
    yield fine("address", f"{url} leads to this site.")
    if not settings.PRODUCTION:
        mend = "Put the site behind a TLS proxy, and give WORDSITE_URL https://."
        yield warning("address", "Without https, passwords travel in the open.", mend)
    yield from list(_headers(arrival)) or [fine("headers", "They arrive as the site expects.")]
    yield _stream()
    yield _upload()


@contextmanager
def _ask(path: str, headers: dict[str, str], body: bytes | None = None) -> Iterator[HTTPResponse]:
    kind = HTTPSConnection if settings.PRODUCTION else HTTPConnection
    with closing(kind(urlsplit(settings.PUBLIC_URL).netloc, timeout=TIMEOUT_SECONDS)) as server:
        method = "POST" if body else "GET"
        server.request(method, path, body, {"User-Agent": "wordsite doctor"} | headers)
        with server.getresponse() as reply:
            yield reply


def _not_this_site(status: int, body: bytes) -> Finding:
    url = settings.PUBLIC_URL
    if b'"last_sweep"' in body:
        return fault(
            "address",
            f"{url} leads to a Wordsite that does not know this command's secret key.",
            "Give this command and every machine the same settings, release and time, and restart.",
        )
    if 300 <= status < 400:
        mend = "Set WORDSITE_URL to the address where visitors end up."
    else:
        mend = "Check that `wordsite serve` runs, and that the proxy passes every path to its port."
    return fault("address", f"{url} answers with status {status}, but not from this site.", mend)


def _headers(arrival: probe.Arrival) -> Iterator[Finding]:
    public = urlsplit(settings.PUBLIC_URL)
    usual_port = ":443" if settings.PRODUCTION else ":80"
    if arrival.host.lower().removesuffix(usual_port) != public.netloc.removesuffix(usual_port):
        yield fault(
            "headers",
            f"Host arrives as {quoted(arrival.host)}, so links in mail lead astray.",
            "Have the proxy pass it on. In nginx: `proxy_set_header Host $http_host;`",
        )
    if settings.PRODUCTION and arrival.forwarded_proto.split(",")[0].strip() != "https":
        yield fault(
            "headers",
            "X-Forwarded-Proto does not say https, so every page redirects to itself.",
            "Have the proxy set it. In nginx: `proxy_set_header X-Forwarded-Proto $scheme;`",
        )
    yield from _count_proxies(arrival)
    if not arrival.has_authorization:
        yield warning(
            "headers",
            "Authorization does not arrive, so the API's tokens do not work.",
            "Have the proxy pass it on.",
        )


def _count_proxies(arrival: probe.Arrival) -> Iterator[Finding]:
    added = sum(hop.strip() not in ("", _CLAIMED) for hop in arrival.forwarded_for.split(","))
    if added == arrival.proxies:
        return
    can_forge = added < arrival.proxies and _CLAIMED in arrival.forwarded_for
    harm = "visitors can forge their address" if can_forge else "visitors share one rate limit"
    counts = f"WORDSITE_PROXIES is {arrival.proxies}, but X-Forwarded-For gains {added} on the way"
    mend = f"Set WORDSITE_PROXIES={added}, and restart the site."
    if not added:
        mend = (
            "Have the proxy add to it."
            " In nginx: `proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;`"
        )
    yield fault("headers", f"{counts}, so {harm}.", mend)


def _stream() -> Finding:
    """A guest's stream sends its first event at once, and then stays open."""
    headers = {"Accept": "text/event-stream", "Accept-Encoding": "gzip"}
    try:
        with _ask(Grant(None).address(), headers) as reply:
            if reply.status == 200 and _brings_an_event(reply):
                return fine("stream", "Live updates come through at once.")
            what = f"answers with status {reply.status} and no event"
    except TimeoutError:
        what = f"brought no event in {TIMEOUT_SECONDS} seconds"
    except (OSError, HTTPException, zlib.error) as error:
        what = f"broke off ({cause_of(error)})"
    return fault(
        "stream",
        f"{STREAM_PATH} {what}, so pages fall back on polling.",
        "Have the proxy pass it on, and /api/v1/events too, without buffering or compressing."
        " In nginx: `proxy_buffering off;`",
    )


def _brings_an_event(reply: HTTPResponse) -> bool:
    unpacker = zlib.decompressobj(31) if reply.getheader("Content-Encoding") == "gzip" else None
    text = b""
    while b"data:" not in text and len(text) < _MOST_BYTES and (piece := reply.read1(4096)):
        text += unpacker.decompress(piece, _MOST_BYTES) if unpacker else piece
    return b"data:" in text


def _upload() -> Finding:
    """Without an account the site refuses it, but names its reply, as no proxy does."""
    path, size = reverse("players:face"), f"{photos.MAX_MEGABYTES} MB"
    try:
        with _ask(path, {}, bytes(photos.MAX_BYTES)) as reply:
            if reply.getheader("X-Request-ID") and reply.status != 413:
                return fine("uploads", f"A photo of {size} comes through.")
            what = f"is answered with status {reply.status}"
    except (OSError, HTTPException) as error:
        what = f"broke off ({cause_of(error)})"
    return warning(
        "uploads",
        f"An upload of {size} {what}, so large photos may fail.",
        f"Have the proxy let 16 MB through to {path}. In nginx: `client_max_body_size 16m;`",
    )
