"""A program that turns the picture on its standard input into a small, square WebP on its output.

If it cannot, it writes the `Flaw` instead. It is a process of its own so that a hostile picture
meets a limit on memory, and the web process never grows by one.
"""

import resource
import sys
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from core.refusals import Illegal
from players.rules.photos import MAX_JPEG_MEGAPIXELS, MAX_OTHER_MEGAPIXELS, SIDE, Flaw

_MAX_MEMORY = 400 * 2**20
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")


def _shrink(picture: Image.Image) -> bytes:
    picture.draft(None, (2 * SIDE, 2 * SIDE))
    picture.load()
    orientation, profile = _orientation(picture), picture.info.get("icc_profile")
    square = ImageOps.fit(_with_plain_channels(picture), (SIDE, SIDE), Image.Resampling.LANCZOS)
    # A new image has no metadata to pass on.
    clean = Image.new("RGB", square.size, "white")
    clean.paste(_in_srgb(square, profile), mask=square if square.mode == "RGBA" else None)
    clean.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(clean, in_place=True)
    written = BytesIO()
    clean.save(written, "WEBP", quality=82, exif=b"")
    return written.getvalue()


def _open(sent: bytes) -> Image.Image:
    """With only its header read."""
    if sent[4:].startswith(_HEIC_BRANDS):
        raise Illegal(Flaw.HEIC)
    if not sent.startswith(_SIGNATURES) and sent[8:12] != b"WEBP":
        raise Illegal(Flaw.NO_PICTURE)
    picture = Image.open(BytesIO(sent), formats=["JPEG", "PNG", "WEBP", "GIF"])
    most = MAX_JPEG_MEGAPIXELS if picture.format in ("JPEG", "MPO") else MAX_OTHER_MEGAPIXELS
    if picture.width * picture.height > most * 10**6:
        raise Illegal(Flaw.TOO_MANY_PIXELS)
    if isinstance(picture, JpegImageFile) and picture.info.get("progressive"):
        # It is held whole, at two bytes a sample, and libjpeg would call a lack of memory damage.
        samples = [across * down for _id, across, down, _table in picture.layer]
        if 2 * picture.width * picture.height * sum(samples) > _MAX_MEMORY * 0.75 * max(samples):
            raise Illegal(Flaw.TOO_COSTLY)
    return picture


def _orientation(picture: Image.Image) -> int:
    with suppress(SyntaxError, ValueError, TypeError):  # Broken notes do not spoil a picture.
        return int(picture.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def _with_plain_channels(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white, not scale it.
        return picture.point(lambda grey: grey / 257).convert("L")
    if picture.has_transparency_data:
        return picture if picture.mode == "RGBA" else picture.convert("RGBA")
    return picture if picture.mode in ("RGB", "L", "CMYK") else picture.convert("RGB")


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones shoot in wider colours, which would look washed out with their profile gone."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            if matched := ImageCms.profileToProfile(
                picture, BytesIO(profile), srgb, outputMode="RGB"
            ):
                return matched
    return picture.convert("RGB")


def answer(sent: bytes, *, limit_memory: bool = False) -> bytes:
    try:
        picture = _open(sent)
        # Not sooner: opening a WebP reserves room that it does not touch, however large it is.
        if limit_memory:
            with suppress(ValueError):  # macOS has no such limit.
                resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
        return _shrink(picture)
    except Illegal as illegal:
        flaw = illegal.reason
    except Image.DecompressionBombError:
        flaw = Flaw.TOO_MANY_PIXELS
    except MemoryError:
        flaw = Flaw.TOO_COSTLY
    except (OSError, SyntaxError, ValueError, EOFError):
        flaw = Flaw.DAMAGED
    return flaw.encode()


if __name__ == "__main__":
    sys.stdout.buffer.write(answer(sys.stdin.buffer.read(), limit_memory=True))
