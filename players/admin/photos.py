"""Photos in the admin. They are in the page itself, since a suspended player's has no address."""

from base64 import b64encode

from django.utils.html import format_html
from django.utils.translation import gettext as _

from players.models import Player
from players.models.photo import Photo


def photo_tag(picture: bytes | memoryview) -> str:
    if not picture:
        return ""
    encoded = b64encode(picture).decode()
    return format_html('<img src="data:image/webp;base64,{}" alt="{}">', encoded, _("Photo"))


def photo_of(player: Player) -> str:
    photo = Photo.objects.filter(player=player).first()
    return photo_tag(photo.picture) if photo else ""
