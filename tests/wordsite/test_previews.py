import re
from html import unescape
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from competitions.models import Competition
from games.models import Game
from games.rules.tiles import TILE_SETS
from games.rules.turns import Resign
from games.services import sharing
from games.services.invitations import invite_by_link, withdraw
from players.models import Friendship
from players.services import friends, groups
from tests.games.tables import move, new_game, stored
from wordsite.previews import painting, store

SITE = "https://words.example.org"


@pytest.fixture(autouse=True)
def _own_site(settings, tmp_path, db):
    settings.PUBLIC_URL, settings.CACHE_DIR = SITE, tmp_path


@pytest.fixture
def shared(alice, bob):
    game = move(new_game(alice, bob), Resign())
    sharing.share(game)
    return stored(game)


def tags_at(client, path, **options):
    reply = client.get(path, **options)
    assert reply.status_code == 200
    found = re.findall(r'<meta (?:property|name)="([^"]+)" content="([^"]*)"', reply.text)
    assert [name for name, _content in found].count("description") == 1
    return {name: unescape(content) for name, content in found}


def picture_at(client, address):
    reply = client.get(address.removeprefix(SITE))
    assert reply["Content-Type"] == "image/png"
    return Image.open(BytesIO(reply.content))


def test_every_shared_address_unfurls_and_accepts_nothing(client, alice, terms, shared):
    invitation, group = invite_by_link(alice, terms), groups.create_group(alice, '"Mum" & <co>')
    cup = Competition.objects.create(
        name="Open cup", kind="swiss", dictionary=terms.dictionary, clock="24h"
    )
    titles = {
        "/": "Wordsite",
        "/wordif/": "Wordif",
        "/wordif/nl/": "Wordif Nederlands",
        "/wordif/sv/": "Wordif Svenska",
        "/finder/": "Word finder",
        "/training/daily/nl/": "Position of the day",
        invitation.get_absolute_url(): "alice invites you to play",
        reverse("players:group_link", args=[group.token]): '"Mum" & <co>',
        friends.link_of(alice).get_absolute_url(): "alice wants to be your friend",
        cup.get_absolute_url(): "Open cup",
        reverse("games:shared_replay", args=[shared.share_token]): "alice against bob",
    }
    for path, title in titles.items():
        tags = tags_at(client, path)
        assert (tags["og:title"], tags["og:url"]) == (title, SITE + path)
        assert tags["og:description"] == tags["description"] != ""
        assert tags["twitter:card"] == "summary_large_image"
        assert tags["og:image"].startswith(f"{SITE}/")
        assert picture_at(client, tags["og:image"]).size == (1200, 630)
    invitation.refresh_from_db()
    assert (invitation.answer, Game.objects.count(), Friendship.objects.count()) == ("", 1, 0)


def test_wordif_is_described_in_its_own_language_even_where_guests_must_sign_in(client, settings):
    settings.GUEST_PLAY = False
    english, dutch = (tags_at(client, path, follow=True) for path in ("/wordif/", "/wordif/nl/"))
    assert (dutch["og:title"], dutch["og:url"]) == ("Wordif Nederlands", f"{SITE}/wordif/nl/")
    assert dutch["description"] != english["description"]


@pytest.mark.parametrize("page", ["", "seasons/"])
@pytest.mark.parametrize("hidden_by", ["club", "closed site"])
def test_a_hidden_competition_looks_like_none(client, alice, terms, settings, hidden_by, page):
    settings.OPEN_SIGNUP = hidden_by == "club"
    club = groups.create_group(alice, "Secret club") if hidden_by == "club" else None
    cup = Competition.objects.create(
        name="Secret cup", kind="swiss", dictionary=terms.dictionary, clock="24h", group=club
    )
    real, none = (f"/competitions/{pk}/{page}" for pk in (cup.pk, cup.pk + 1))
    assert "Secret" not in client.get(real).text
    assert tags_at(client, real) | {"og:url": ""} == tags_at(client, none) | {"og:url": ""}


def test_a_number_too_large_for_the_database_gets_the_plain_poster(client):
    assert "leagues and tournaments" in client.get(f"/competitions/divisions/{10**30}/").text


def test_a_withdrawn_invitation_no_longer_invites(client, alice, terms):
    invitation = invite_by_link(alice, terms)
    withdraw(invitation)
    assert 'og:title" content="Wordsite"' in client.get(invitation.get_absolute_url()).text


def test_links_to_hand_on_use_the_public_address(client_for, alice, terms, shared):
    client, invitation = client_for(alice), invite_by_link(alice, terms).get_absolute_url()
    assert f'value="{SITE}{invitation}"' in client.get(invitation).text
    replay = client.get(reverse("games:replay", args=[shared.pk])).text
    assert f'value="{SITE}/wordfeud/shared/' in replay


def test_a_replays_picture_follows_the_board_and_not_the_racks(client, shared):
    path = reverse("replay_picture", args=[shared.share_token])
    empty = client.get(path).content
    shared.seats.update(rack=list("QQQ"))
    assert client.get(path).content == empty
    Game.objects.update(board={"112": "Q"})
    assert client.get(path).content != empty


def test_a_picture_is_drawn_once_and_ends_with_its_link(client, shared, monkeypatch):
    path = reverse("replay_picture", args=[shared.share_token])
    first = client.get(path)
    monkeypatch.delattr(painting, "paint")
    assert client.get(path).content == first.content
    known = {"If-None-Match": first["ETag"]}
    assert client.get(path, headers=known).status_code == 304
    sharing.stop_sharing(shared)
    assert client.get(path).status_code == client.get(path, headers=known).status_code == 404


def test_only_drawing_is_limited_and_the_folder_is_bounded(client, shared, monkeypatch, tmp_path):
    monkeypatch.setattr(painting, "paint", lambda scene: b"picture")
    monkeypatch.setattr(store, "_MOST_KEPT", 5)
    path = reverse("replay_picture", args=[shared.share_token])

    def status_with(score):
        shared.seats.update(score=score)
        return client.get(path).status_code

    assert [status_with(score) for score in range(31)] == [200] * 30 + [429]
    assert status_with(29) == 200
    assert len(list((tmp_path / "previews").iterdir())) == 5


def test_a_picture_is_served_when_it_cannot_be_kept(client, tmp_path):
    (tmp_path / "previews").write_text("in the way")
    assert picture_at(client, "/previews/site.png").format == "PNG"
    assert client.get("/previews/nothing.png").status_code == 404


def test_the_font_has_every_letter_of_every_tile():
    letters = {letter for tiles in TILE_SETS.values() for letter in "".join(tiles.letters)}
    shapes = {bytes(painting._font(40).getmask(letter)) for letter in [*letters, "字"]}
    assert len(shapes) == len(letters) + 1
