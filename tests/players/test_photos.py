import asyncio
import random
import struct
import zlib
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import ExifTags, Image, ImageCms, ImageOps

from players.models.photo import Photo
from players.rules.photos import MAX_BYTES, Flaw
from players.services import faces, suspension
from players.services.photo_process import answer
from tests.downloads import download
from tests.players.pictures import encoded, give_photo, plain
from wordsite.http.bodies import received
from wordsite.personal_data.deletion import delete_account

PAGE = "/settings/profile/"
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def colour_at(webp, place=(128, 128)):
    return pytest.approx(Image.open(BytesIO(webp)).getpixel(place), abs=10)


def upload(client, content):
    return client.post(PAGE, {"photo": SimpleUploadedFile("me.jpg", content)})


def address(player):
    player.refresh_from_db()
    return reverse("players:photo", args=[player.photo_version])


def png_claiming(width, height):
    png = plain(kind="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def jpeg_claiming(width, height, **options):
    jpeg = plain(**options)
    at = jpeg.index(struct.pack(">BHH", 8, 40, 60)) + 1
    return jpeg[:at] + struct.pack(">HH", height, width) + jpeg[at + 4 :]


NOISE = Image.frombytes("L", (200, 200), random.Random(1).randbytes(40_000))
FRAMES = {"save_all": True, "append_images": [Image.new("RGB", (60, 40), "blue")]}
READABLE = {
    "progressive": (plain(progressive=True), RED),
    "a phone's JPEG with a second picture": (plain(kind="MPO", **FRAMES), RED),
    "a video after its end": (plain() + b"ftypmp42" * 99, RED),
    "broken EXIF": (plain(exif=b"Exif\0\0nonsense"), RED),
    "broken profile": (plain(icc_profile=b"nonsense"), RED),
    "CMYK": (plain((0, 255, 255, 0), mode="CMYK"), RED),
    "animated GIF": (plain(kind="GIF", **FRAMES), RED),
    "animated WebP": (plain(kind="WEBP", **FRAMES), RED),
    "animated PNG": (plain(kind="PNG", **FRAMES), RED),
    "transparent": (plain((0, 0, 0, 0), "PNG", mode="RGBA"), WHITE),
    "transparent grey": (plain((0, 0), "PNG", mode="LA"), WHITE),
    "transparent palette": (plain(0, "PNG", mode="P", transparency=0), WHITE),
    "16-bit grey": (plain(0x4040, "PNG", mode="I;16"), (64, 64, 64)),
    "1-bit": (plain(1, "PNG", mode="1"), WHITE),
    "one pixel": (plain(kind="PNG", size=(1, 1)), RED),
    "a sliver": (plain(kind="PNG", size=(3000, 1)), RED),
}
UNREADABLE = {
    "empty": (b"", Flaw.NO_PICTURE),
    "SVG": (b"<svg xmlns='http://www.w3.org/2000/svg'/>", Flaw.NO_PICTURE),
    "TIFF": (plain(kind="TIFF"), Flaw.NO_PICTURE),
    "AVIF": (b"\0\0\0\x1cftypavif" + bytes(99), Flaw.NO_PICTURE),
    "HEIC": (b"\0\0\0\x18ftypheic" + bytes(99), Flaw.HEIC),
    "half a JPEG": (encoded(NOISE, "JPEG")[:9000], Flaw.DAMAGED),
    "half a PNG": (encoded(NOISE, "PNG")[:9000], Flaw.DAMAGED),
    "half a WebP": (encoded(NOISE, "WEBP")[:9000], Flaw.DAMAGED),
    "only a signature": (b"\x89PNG\r\n\x1a\n", Flaw.DAMAGED),
    "a large PNG": (png_claiming(4001, 4000), Flaw.TOO_MANY_PIXELS),
    "a large JPEG": (jpeg_claiming(8200, 8000), Flaw.TOO_MANY_PIXELS),
    "a costly JPEG": (jpeg_claiming(8000, 8000, progressive=True, mode="CMYK"), Flaw.TOO_COSTLY),
    "a bomb": (png_claiming(60_000, 60_000), Flaw.TOO_MANY_PIXELS),
}


@pytest.mark.parametrize("kind", READABLE)
def test_pictures_of_every_make_keep_their_colour(kind):
    sent, colour = READABLE[kind]
    kept = answer(sent)
    assert (Image.open(BytesIO(kept)).size, colour) == ((256, 256), colour_at(kept))


@pytest.mark.parametrize("kind", UNREADABLE)
def test_what_cannot_be_read_is_refused_for_its_own_reason(kind):
    sent, flaw = UNREADABLE[kind]
    assert answer(sent) == flaw.encode()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_upright(orientation):
    stored = Image.new("RGB", (80, 60), "blue")
    stored.paste("red", (0, 0, 40, 30))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    sent = encoded(stored, "JPEG", exif=exif)
    upright, kept = ImageOps.exif_transpose(Image.open(BytesIO(sent))), answer(sent)
    for x, y in [(1, 1), (1, 3), (3, 1), (3, 3)]:
        expected = upright.getpixel((x * upright.width // 4, y * upright.height // 4))
        assert expected == colour_at(kept, (x * 64, y * 64))


def test_no_metadata_is_kept():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "Secret"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Secret"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    sent = plain(exif=exif, comment="Secret", xmp=b"Secret", icc_profile=profile)
    assert sent.count(b"Secret") == 4
    kept = answer(sent)
    # The simple form of WebP, which is one chunk of pixels.
    assert (kept[12:16], int.from_bytes(kept[16:20], "little")) == (b"VP8 ", len(kept) - 20)


def test_a_photo_past_the_usual_limit_on_forms_replaces_the_last(client_for, alice):
    give_photo(alice)
    old = address(alice)
    assert upload(client_for(alice), plain("blue") + bytes(3 * 2**20)).status_code == 302
    reply = Client().get(address(alice))
    assert (reply["Content-Type"], colour_at(reply.content)) == ("image/webp", BLUE)
    assert "immutable" in reply["Cache-Control"]
    assert address(alice) in client_for(alice).get("/players/alice/").text
    assert Client().get(old).status_code == 404


def test_a_refused_photo_leaves_the_last(client_for, alice):
    photo = give_photo(alice)
    reply = upload(client_for(alice), UNREADABLE["HEIC"][0])
    assert (reply.status_code, "HEIC photo" in reply.text) == (422, True)
    assert Photo.objects.get() == photo


def test_a_vast_webp_is_refused_for_its_pixels_and_not_for_lack_of_memory(client_for, alice):
    webp = plain(kind="WEBP")
    vast = webp[:26] + struct.pack("<HH", 9000, 9000) + webp[30:]
    assert "too many pixels" in upload(client_for(alice), vast).text


def test_a_slow_picture_is_given_up(client_for, alice, monkeypatch):
    monkeypatch.setattr(faces, "_SECONDS_TO_SHRINK", 0.001)
    assert "Try a smaller copy" in upload(client_for(alice), plain()).text


@pytest.mark.parametrize(("over", "status"), [(1, 422), (2**17, 413)])
def test_too_many_bytes_are_refused_with_the_limit(client_for, alice, over, status):
    reply = upload(client_for(alice), bytes(MAX_BYTES + over))
    assert (reply.status_code, "A photo may be 15 MB" in reply.text) == (status, True)


def test_a_large_body_is_received_whole_and_handed_on_in_parts():
    sent = random.Random(1).randbytes(5 * 2**20)
    events = [(sent[:99], True), (sent[99:], False)]
    scope = {"path": reverse("players:face"), "headers": [(b"content-length", b"%d" % len(sent))]}

    async def receive():
        body, more = events.pop(0)
        return {"type": "http.request", "body": body, "more_body": more}

    async def parts():
        async with received(scope, receive) as ready:
            assert not events
            return [await ready() for _ in range(3)]

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread.
        got = pool.submit(asyncio.run, parts()).result()
    assert b"".join(part["body"] for part in got) == sent
    assert [part["more_body"] for part in got] == [True, True, False]


def test_a_player_removes_their_photo(client_for, alice):
    give_photo(alice)
    client_for(alice).post(PAGE, {"remove": ""})
    alice.refresh_from_db()
    assert (alice.photo_version, Photo.objects.count()) == ("", 0)


def test_a_suspended_players_photo_is_hidden(alice, bob):
    give_photo(alice)
    shown = address(alice)
    suspension.suspend(alice, bob)
    assert (alice.face.photo_version, Client().get(shown).status_code) == ("", 404)


def test_a_photo_is_in_the_download_and_goes_with_the_account(alice):
    photo = give_photo(alice)
    [row] = download(alice)["photo"]
    assert b64decode(row["picture"].removeprefix("data:image/webp;base64,")) == photo.picture
    delete_account(alice)
    assert not Photo.objects.exists()
