"""The signed address of a player's stream, which lets it open without a database query."""

from datetime import timedelta
from urllib.parse import parse_qs, urlencode

from django.core import signing

STREAM_PATH = "/live/stream"
# Also how long a stream lasts, so one that is signed out or suspended soon loses it.
LIFETIME = timedelta(hours=1)
_SALT = "wordsite.live"


def stream_url(player_id: int) -> str:
    token = signing.TimestampSigner(salt=_SALT).sign(str(player_id))
    return f"{STREAM_PATH}?{urlencode({'token': token})}"


def player_id_in(query: bytes) -> int | None:
    """Whose stream this query string opens, or None if its token is forged or old."""
    token = parse_qs(query.decode("ascii", "replace")).get("token", [""])[0]
    try:
        return int(signing.TimestampSigner(salt=_SALT).unsign(token, max_age=LIFETIME))
    except signing.BadSignature:
        return None
