"""What the game page and My games tell without being asked."""

import re

import pytest
from django.utils.html import strip_tags

from games.rules.tiles import TILE_SETS
from games.rules.turns import Pass, Resign, Swap
from games.rules.vowels import VOWELS, balance_of
from tests.games.tables import across, move, new_game


def balance(reply):
    return " ".join(strip_tags(re.search('<p id="balance".*?</p>', reply.text, re.S)[0]).split())


@pytest.mark.parametrize(
    ("language", "vowels"), [("en", 42), ("nl", 38), ("sv", 38), ("nb", 35), ("es", 46), ("fi", 47)]
)
def test_a_full_set_has_its_languages_vowels(language, vowels):
    assert balance_of(TILE_SETS[language].counts, language) == (vowels, 102 - vowels, 2)


def test_every_tile_set_names_its_vowels():
    assert VOWELS.keys() == TILE_SETS.keys()
    assert all(VOWELS[language] <= set(TILE_SETS[language].letters) for language in VOWELS)


def test_the_unseen_line_counts_a_played_blank_as_a_blank(alice, bob, client_for):
    game = new_game(alice, bob, racks=("CT?SDOG", "ERNILUA"))
    url, client = game.get_absolute_url(), client_for(bob)
    assert balance(client.get(url)) == "Unseen: 38 vowels, 57 consonants, 2 blanks"

    move(game, across(7, 7, "CaT"))

    assert (
        balance(client.get(f"{url}changes/?step=0")) == "Unseen: 38 vowels, 55 consonants, 1 blank"
    )


def test_a_bingo_is_celebrated_by_its_player_once(alice, bob, client_for):
    game = move(new_game(alice, bob, seed=143), across(7, 7, "HEADWAY"))
    url = move(game, Pass()).get_absolute_url()

    assert 'data-bingo="Bingo! +' in client_for(alice).get(f"{url}changes/?step=0").text
    for player, path in [(bob, "changes/?step=0"), (alice, "changes/?step=1"), (alice, "")]:
        assert "data-bingo" not in client_for(player).get(url + path).text


@pytest.mark.parametrize(
    ("action", "told", "left"),
    [
        (across(7, 7, "CAT"), "played CAT for 6 points.", ["87"]),
        (Swap(("C", "A")), "swapped 2 tiles.", ["90"]),
        (Pass(), "passed.", ["90"]),
        (Resign(), "resigned.", []),
    ],
)
def test_my_games_says_what_i_did_and_the_tiles_left(alice, bob, client_for, action, told, left):
    move(new_game(alice, bob, racks=("CATSDOG", "ERNILU?")), action)
    mine, theirs = (client_for(player).get("/wordfeud/").text for player in (alice, bob))

    assert f"You {told}" in mine
    assert f"alice {told}" in theirs
    assert re.findall(r"(\d+) tiles left", mine) == left


@pytest.mark.parametrize("page", ["new", "lobby", "computer"])
def test_a_first_game_is_offered_in_the_readers_language(alice, client_for, page):
    client = client_for(alice)
    for spoken, code in [("en-US", "en-us"), ("nl-BE,en;q=0.5", "nl"), ("sv", "sv"), ("de", "de")]:
        reply = client.get(f"/wordfeud/{page}/", headers={"Accept-Language": spoken})
        assert f'<option value="{code}" selected>' in reply.text
