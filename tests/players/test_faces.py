"""Avatars, display names, the bot mark and the theme."""

import re
from pathlib import Path

import pytest
from django.template import Context, Template
from django.test import Client

from core.refusals import Illegal
from games.display.invitations import headline_for_invited
from games.models import Watchers
from games.services import invitations
from players.models import Player
from players.rules.avatars import draw
from players.rules.display_names import Flaw, tidy
from players.rules.faces import Face, Kind
from players.services import faces, friends
from players.templatetags.themes import PAGE_COLOURS
from tests.competitions.playing import begun
from tests.games.lobby.challenges import challenge
from tests.games.tables import new_game
from tests.players.pictures import give_photo

TOKENS = (Path(__file__).parents[2] / "static/css/core/tokens.css").read_text("utf-8")


def shown(player):
    template = Template("{% load faces %}{% avatar who %}{% player_name who %}")
    return template.render(Context({"who": player}))


@pytest.mark.parametrize(
    "name",
    [
        "Åsa de Vries",
        "O’Brien-Smith",
        "李小龍",
        "葛\U000e0100城",
        "علی\u200cرضا",
        "ශ්\u200dරී",
        "ကျော်",
        "שרה",
        "Kim ❤\ufe0f\u200d🔥",
        "x" * 40,
        "",
    ],
)
def test_a_name_in_any_script_is_kept_as_it_is(name):
    assert tidy(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("A\u030asa", "Åsa"),
        ("  Åsa\u00a0\u2003de\r\nVries\t", "Åsa de Vries"),
        ("\u202eevil\u202c \u2066x\u2069\u200f", "evil x"),
        ("b\u200bo\u200db\u00ad\ufeff\x1b\ufe0f\U000e0041", "bob"),
        ("a \u3164 \u2800 b", "a b"),
        ("é\u200d\u200d\u200dé\u200d", "é\u200dé"),
        ("   ", ""),
    ],
)
def test_what_cannot_be_seen_is_dropped(typed, kept):
    assert tidy(typed) == kept


@pytest.mark.parametrize(
    ("typed", "flaw"),
    [
        ("x" * 41, Flaw.TOO_LONG),
        ("Bob (@bob)", Flaw.AT_SIGN),
        ("Bob \uff20bob", Flaw.AT_SIGN),
        ("\u3164", Flaw.NO_LETTER),
        ("...", Flaw.NO_LETTER),
        ("Bob \uf8ff", Flaw.UNKNOWN_CHARACTER),
        ("Bob\ud800", Flaw.UNKNOWN_CHARACTER),
        ("x" + "\u0301\u200d" * 6, Flaw.PILED_MARKS),
    ],
)
def test_a_name_that_would_mislead_is_refused(typed, flaw):
    with pytest.raises(Illegal) as raised:
        tidy(typed)
    assert raised.value.reason is flaw


def test_a_right_to_left_name_cannot_reorder_its_sentence():
    assert Face(1, "sara", "שרה").label == "\u2068שרה\u2069 (@sara)"


def test_a_player_sets_and_clears_their_display_name(client_for, alice):
    client = client_for(alice)
    client.post("/settings/profile/", {"display_name": " Åsa  de Vries "})
    refused = client.post("/settings/profile/", {"display_name": "@bob"})
    assert "cannot have an @" in refused.text
    assert 'value="@bob"' in refused.text
    assert Player.objects.get(pk=alice.pk).display_name == "Åsa de Vries"
    client.post("/settings/profile/", {"display_name": ""})
    assert Player.objects.get(pk=alice.pk).display_name == ""


def test_a_display_name_is_text_and_never_comes_alone(client_for, alice, terms):
    league, [poser, *_] = begun(4)
    faces.set_display_name(poser, "<i>Posing")
    game = new_game(alice, poser, watchers=Watchers.LINK)
    link = invitations.invite_by_link(poser, terms)
    challenge(poser, "24h")
    friends.send_request(poser, alice)
    pages = [
        (alice, f"/players/{poser.username}/"),
        (alice, "/friends/"),
        (alice, "/wordfeud/lobby/"),
        (alice, link.get_absolute_url()),
        (alice, game.get_absolute_url()),
        (alice, f"{game.get_absolute_url()}watch/"),
        (poser, league.get_absolute_url()),
        (poser, league.group.get_absolute_url()),
    ]
    for viewer, path in pages:
        html = client_for(viewer).get(path).text
        assert "<i>Posing" not in html
        after = re.findall(r"Posing\W*([\w.-]*)", re.sub(r"</?(bdi|span)\b[^>]*>", "", html))
        assert set(after) == {poser.username}, path
    assert headline_for_invited(link) == f"<i>Posing (@{poser.username}) invites you to play"


def test_a_face_needs_no_query(alice, django_assert_num_queries):
    give_photo(alice)
    with django_assert_num_queries(0):
        assert f"/photos/{alice.photo_version}.webp" in shown(alice)


@pytest.mark.parametrize("display_name", ["", "Deep Word"])
def test_only_a_declared_bot_is_marked(display_name):
    player = Player(pk=1, username="deep", display_name=display_name)
    assert "BOT" not in shown(player) + player.face.label
    player.declared_bot = True
    assert "BOT" in shown(player)
    assert "BOT" in player.face.label


def test_avatars_differ_without_their_colours_too():
    drawn = [draw(pk, Kind.PERSON) for pk in range(32_760)]
    assert len(set(drawn)) == len(drawn)
    assert len({re.sub(r'class="[^"]*"', "", one) for one in drawn[:455]}) == 455
    colours = {name for one in drawn[:72] for name in re.findall(r"(?:ground|skin)-\d+", one)}
    assert colours == set(re.findall(r"--((?:ground|skin)-\d+):", TOKENS))


def test_the_theme_sound_and_vibration_reach_every_page(client_for, alice):
    def root(client):
        return set(re.search("<html (.*)>", client.get("/privacy/").text)[1].split()[1:])

    client = client_for(alice)
    assert root(Client()) == root(client) == {"data-sound", "data-vibration"}
    client.post("/settings/", {"time_zone": "UTC", "theme": "dark", "vibration": "on"})
    assert root(client) == {'data-theme="dark"', "data-vibration"}
    assert re.findall('theme-color" content="(.*?)"', client.get("/").text) == ["#141a1c"]


def test_the_browsers_bars_have_the_pages_colour():
    light, dark = PAGE_COLOURS.values()
    assert f"--page: var(--light, {light}) var(--dark, {dark});" in TOKENS
