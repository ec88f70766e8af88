"""Whole games, and the dictionary that a game keeps."""

from collections import Counter

import pytest
from pytest_django.asserts import assertContains

from core.refusals import Refused
from games.engine.levels import Level
from games.models import Move
from games.queries.history import damage
from games.rules.board import Placement, Square
from games.rules.tiles import TILE_SETS, Tile
from games.rules.turns import Play
from games.services.bots import bot_player, take_bot_turn
from tests.editions import change_words
from tests.games.tables import across, best_action, move, new_game, play_out, stored
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.queries.editions import graph_of
from words.services.revising import install_list
from words.shipped import shipped_lists


def tiles(*letters):
    return Play(tuple(Placement(Square(7, 7 + i), Tile(each)) for i, each in enumerate(letters)))


@pytest.mark.parametrize("code", shipped_lists())
def test_a_whole_game_is_played_and_replayed(alice, bob, client_for, code):
    game = play_out(new_game(alice, bob, code))
    state = game.state()
    assert game.is_over
    assert not state.bag.tiles
    played = [tile.on_rack for tile in state.board.values()]
    language = shipped_lists()[code].language
    assert Counter([*played, *state.racks[0], *state.racks[1]]) == TILE_SETS[language].counts
    assert damage(game) == ""
    client = client_for(alice)
    for page in ["", "replay/", "replay/?turn=5"]:
        assert client.get(f"/wordfeud/{game.pk}/{page}").status_code == 200


def test_a_finnish_game_against_the_computer_is_played_to_its_end(alice):
    game = new_game(alice, bot_player(Level.CASUAL), "fi")
    while not game.is_over:
        move(game, best_action(game))
        take_bot_turn(game.pk)
        game = stored(game)
    assert not game.state().bag.tiles
    assert game.moves.filter(seat=1, kind=Move.Kind.PLAY).count() > 5
    assert damage(game) == ""


def test_spanish_ch_is_one_tile_and_never_two(alice, bob):
    game = new_game(alice, bob, "es", racks=[["O", "O", "C", "H", "CH", "A", "A"], "EEEEEEE"])
    for refused in [tiles("O", "C", "H", "O"), tiles("CH")]:
        with pytest.raises(Refused):
            move(game, refused)
    assert move(game, tiles("O", "CH", "O")).pair[0].score == 1 + 5 + 1


def test_a_game_keeps_the_edition_that_it_began_with(alice, bob):
    racks = ["CATZEAA", "EEEEEEE"]
    old = new_game(alice, bob, racks=racks)
    change_words("en-us", add=["ZAAT"], remove=["CAT"])
    new = new_game(alice, bob, racks=racks)
    for game, refused, allowed in [(old, "ZAAT", "CAT"), (new, "CAT", "ZAAT")]:
        with pytest.raises(Refused, match=refused):
            move(game, across(7, 7, refused))
        assert move(game, across(7, 7, allowed)).step == 1


def test_a_game_and_its_replay_outlive_the_list_and_its_cache(
    alice, bob, client_for, settings, tmp_path
):
    game = play_out(new_game(alice, bob), turns=3)
    install_list("en-us", WordGraph.build(ALPHABETS["en"], ["zzz"]))
    settings.CACHE_DIR = tmp_path
    graph_of.cache_clear()
    assert isinstance(best_action(game), Play)
    game = play_out(game)
    response = client_for(bob).get(f"/wordfeud/{game.pk}/replay/")
    assertContains(response, f"?edition={game.edition_id}")
