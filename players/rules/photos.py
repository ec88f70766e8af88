"""What a photo may be."""

from enum import StrEnum

MAX_MEGABYTES = 15
MAX_BYTES = MAX_MEGABYTES * 2**20
# A JPEG can be read at an eighth of its size. The others must be unpacked whole.
MAX_JPEG_MEGAPIXELS = 65
MAX_OTHER_MEGAPIXELS = 16
SIDE = 256


class Flaw(StrEnum):
    TOO_MANY_BYTES = "photo_too_many_bytes"
    TOO_MANY_PIXELS = "photo_too_many_pixels"
    HEIC = "photo_is_heic"
    NO_PICTURE = "photo_is_no_picture"
    DAMAGED = "photo_is_damaged"
    TOO_COSTLY = "photo_too_costly"
