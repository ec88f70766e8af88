"""Pictures made on the spot."""

from io import BytesIO

from PIL import Image

from players.models.photo import Photo


def encoded(picture, kind, **options):
    written = BytesIO()
    picture.save(written, kind, **options)
    return written.getvalue()


def plain(colour="red", kind="JPEG", size=(60, 40), mode="RGB", **options):
    return encoded(Image.new(mode, size, colour), kind, **options)


def give_photo(player, colour="red"):
    """As if uploaded, without the time that takes."""
    Photo.objects.filter(player=player).delete()
    player.photo_version = f"{colour}{player.pk}"
    player.save(update_fields=["photo_version"])
    picture = plain(colour, "WEBP")
    return Photo.objects.create(player=player, version=player.photo_version, picture=picture)
