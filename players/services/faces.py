"""A player's display name and photo."""

import logging
import secrets
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from core.limits import Limit, TooFast
from core.refusals import Illegal, Refused
from players.models import Player
from players.models.notice import NoticeKind
from players.models.photo import Photo
from players.notices.outbox import notify
from players.rules import display_names, photos
from players.services.suspension import lock_active

_log = logging.getLogger(__name__)

_NAMINGS = Limit("display-names", 20, 3600)
_UPLOADS = Limit("photos", 20, 3600)
_SECONDS_TO_SHRINK = 10
_SECONDS_TO_WAIT = 3
# One at a time, so that photos can take neither all memory nor all threads for long.
_shrinking = threading.Lock()

_NAME_FLAWS = {
    display_names.Flaw.TOO_LONG: _("A display name has at most %(most)d characters."),
    display_names.Flaw.AT_SIGN: _("A display name cannot have an @, which marks unique names."),
    display_names.Flaw.NO_LETTER: _("A display name needs a letter or a digit."),
    display_names.Flaw.UNKNOWN_CHARACTER: _("That name has a character that others could not see."),
    display_names.Flaw.PILED_MARKS: _("That name has too many accents on one letter."),
}
PHOTO_LIMITS = {
    "megabytes": photos.MAX_MEGABYTES,
    "jpeg": photos.MAX_JPEG_MEGAPIXELS,
    "other": photos.MAX_OTHER_MEGAPIXELS,
}
_PHOTO_FLAWS = {
    photos.Flaw.TOO_MANY_BYTES: _("That file is too large. A photo may be %(megabytes)d MB."),
    photos.Flaw.TOO_MANY_PIXELS: _(
        "That picture has too many pixels. A JPEG may have %(jpeg)d megapixels,"
        " and other kinds %(other)d."
    ),
    photos.Flaw.HEIC: _("That is a HEIC photo. Save it as a JPEG, or send a screenshot of it."),
    photos.Flaw.NO_PICTURE: _("That file is not a JPEG, PNG, WebP or GIF picture."),
    photos.Flaw.DAMAGED: _("That picture is damaged or incomplete."),
    photos.Flaw.TOO_COSTLY: _("That picture takes too much to unpack. Try a smaller copy."),
}


def tidy_display_name(typed: str) -> str:
    try:
        return display_names.tidy(typed)
    except Illegal as illegal:
        flaw = display_names.Flaw(illegal.reason)
        raise Refused(_NAME_FLAWS[flaw], flaw, most=display_names.MAX_LENGTH) from None


def choose_display_name(player: Player, typed: str) -> None:
    name = tidy_display_name(typed)
    _NAMINGS.spend(player.pk)
    with transaction.atomic():
        lock_active(player)
        set_display_name(player, name)


def set_display_name(player: Player, name: str) -> None:
    player.display_name = name
    player.save(update_fields=["display_name"])


def choose_photo(player: Player, file: IO[bytes]) -> None:
    _UPLOADS.spend(player.pk)
    sent = file.read(photos.MAX_BYTES + 1)
    if len(sent) > photos.MAX_BYTES:
        raise photo_refusal(photos.Flaw.TOO_MANY_BYTES)
    picture = _shrink(sent)
    with transaction.atomic():
        lock_active(player)
        Photo.objects.filter(player=player).delete()
        player.photo_version = secrets.token_hex(8)
        player.save(update_fields=["photo_version"])
        Photo.objects.create(player=player, version=player.photo_version, picture=picture)


@transaction.atomic
def remove_photo(player: Player) -> None:
    Player.objects.lock(player.pk)
    Photo.objects.filter(player=player).delete()
    player.photo_version = ""
    player.save(update_fields=["photo_version"])


@transaction.atomic
def take_down(player: Player, *, photo: bool, display_name: bool) -> None:
    """A moderator's removal. The player is told of what they lost, but not by whom or why."""
    [player] = Player.objects.locked(player.pk)
    removed = []
    if photo and player.photo_version:
        remove_photo(player)
        removed.append("photo")
    if display_name and player.display_name:
        set_display_name(player, "")
        removed.append("name")
    if removed:
        notify(player.pk, NoticeKind.MODERATED, secrets.token_hex(8), removed=" ".join(removed))


def photo_refusal(flaw: photos.Flaw) -> Refused:
    return Refused(_PHOTO_FLAWS[flaw], flaw, **PHOTO_LIMITS)


def _shrink(sent: bytes) -> bytes:
    if not _shrinking.acquire(timeout=_SECONDS_TO_WAIT):
        raise TooFast(_("The site is busy with other photos. Try again in a moment."), "busy")
    try:
        done = subprocess.run(
            [sys.executable, "-m", "players.services.photo_process"],
            cwd=Path(__file__).parents[2],
            input=sent,
            capture_output=True,
            timeout=_SECONDS_TO_SHRINK,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise photo_refusal(photos.Flaw.TOO_COSTLY) from None
    except subprocess.CalledProcessError as error:
        _log.warning("A photo was not read (%d): %r", error.returncode, error.stderr[-300:])
        raise photo_refusal(photos.Flaw.DAMAGED) from None
    finally:
        _shrinking.release()
    if not done.stdout.startswith(b"RIFF"):
        raise photo_refusal(photos.Flaw(done.stdout.decode()))
    return done.stdout
