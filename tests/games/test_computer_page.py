import re

import pytest
from django.urls import reverse

from games.engine.ladder import ratings
from games.engine.levels import Level
from games.models import Game
from games.rules.turns import Resign
from games.services.bots import bot_player
from tests.games.tables import move, new_game

URL = reverse("games:computer")


def test_a_level_alone_starts_a_game_in_which_i_move_first(alice, client_for):
    response = client_for(alice).post(URL, {"level": 1})

    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert [seat.player.bot_level for seat in game.pair] == [None, 1]
    assert (game.edition.dictionary_id, game.has_random_board) == ("en-us", False)


def test_one_tap_uses_the_dictionary_that_i_last_played(alice, bob, client_for):
    new_game(alice, bob, "sv")

    client_for(alice).post(URL, {"level": 2})

    assert Game.objects.latest("pk").language == "sv"


def test_the_terms_can_be_chosen(alice, client_for):
    terms = {"level": 4, "dictionary": "es", "board": "random", "check_words": "on"}

    client_for(alice).post(URL, terms)

    game = Game.objects.get()
    assert (game.language, game.has_random_board, game.check_words) == ("es", True, True)
    assert game.pair[1].player.bot_level == 4


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({}, "Choose one of these opponents"),
        ({"level": "9"}, "Choose one of these opponents"),
        ({"level": "1", "dictionary": "xx"}, "xx is not one of the available choices"),
    ],
)
def test_a_bad_choice_starts_nothing(alice, client_for, sent, message):
    response = client_for(alice).post(URL, sent)

    assert (response.status_code, message in response.text) == (422, True)
    assert not Game.objects.exists()


def test_a_running_game_has_no_link_to_the_finder(game, alice, client_for):
    client = client_for(alice)

    assert "/finder/" in client.get(URL).text
    assert "/finder/" not in client.get(game.get_absolute_url()).text


def offered(page):
    """Each button's level, its text, and whether it is the one to try next."""
    buttons = re.findall(r'name="level" value="(\d)">(.*?)</button>', page.text, re.S)
    return [(int(level), text, "Try next" in text) for level, text in buttons]


def test_the_bots_are_listed_from_the_weakest_up_with_their_ratings(alice, client_for):
    buttons = offered(client_for(alice).get(URL))

    assert [level for level, _, _ in buttons] == [1, 5, 2, 6, 7, 8, 3, 4]
    assert all(f" {ratings()[level]}<" in text for level, text, _ in buttons)
    assert [level for level, _, suggested in buttons if suggested] == [1]


def test_the_suggestion_follows_my_own_wins_against_bots(alice, bob, client_for):
    move(new_game(bot_player(Level.CASUAL), alice), Resign())
    move(new_game(alice, bot_player(Level.STRONG)), Resign())
    move(new_game(bot_player(Level.EXPERT), bob), Resign())
    move(new_game(bob, alice), Resign())
    new_game(alice, bot_player(Level.SHARP))

    buttons = offered(client_for(alice).get(URL))

    assert [level for level, _, suggested in buttons if suggested] == [Level.CLUB]
