"""Pictures that have been drawn, kept in the cache folder under the name of what they show."""

import hashlib
import logging
import secrets
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

from core.limits import Limit
from wordsite.previews.scenes import Scene

_MOST_KEPT = 500
_DRAWING = Limit("preview-pictures", 30, 60)
_log = logging.getLogger(__name__)


def name_of(scene: Scene) -> str:
    """Changes with the scene, and with the way that scenes are drawn."""
    return hashlib.sha256(_design() + repr(scene).encode()).hexdigest()[:32]


def picture_of(scene: Scene, sender: str) -> bytes:
    """A PNG. Only one that has to be drawn counts against `sender`."""
    path = settings.CACHE_DIR / "previews" / f"{name_of(scene)}.png"
    with suppress(OSError):
        return path.read_bytes()
    _DRAWING.spend(sender)
    from wordsite.previews.painting import paint  # loads Pillow

    picture = paint(scene)
    try:
        _keep(path, picture)
    except OSError as error:
        _log.warning("A preview's picture was not kept: %s", error)
    return picture


def _keep(path: Path, picture: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    for oldest in sorted(path.parent.iterdir(), key=_written_at, reverse=True)[_MOST_KEPT - 1 :]:
        oldest.unlink(missing_ok=True)
    unfinished = path.with_suffix(f".{secrets.token_hex(4)}")
    unfinished.write_bytes(picture)
    unfinished.replace(path)


def _written_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:  # Another request has just removed it.
        return 0


@cache
def _design() -> bytes:
    tokens = Path(str(finders.find("css/core/tokens.css")))
    sources = [tokens, *sorted(Path(__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()
