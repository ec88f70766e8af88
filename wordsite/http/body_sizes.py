"""How much a request may send."""

from django.conf import settings

from players.rules import photos

PHOTO_PATH = "/settings/profile/"
_FORM_AROUND_A_PHOTO = 2**16


def most_bytes(path: str) -> int:
    if path == PHOTO_PATH:
        return photos.MAX_BYTES + _FORM_AROUND_A_PHOTO
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
