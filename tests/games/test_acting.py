from collections import Counter
from random import Random

import pytest

from core.refusals import Refused, Stale
from games.models import Game, Move
from games.queries.history import damage
from games.rules.layouts import random_layout
from games.rules.turns import Pass, Resign, Swap
from games.services.turns import act
from tests.games.tables import across, best_action, move, new_game, play_out, stored


def test_a_play_is_stored_with_its_words_and_refills_the_rack(game):
    game = stored(move(game, across(7, 7, "CAT")))
    played = game.moves.get()
    assert (played.kind, played.words, played.points) == ("play", [["CAT", 6]], 6)
    assert (game.step, game.to_move, len(game.bag)) == (1, 1, 87)
    assert (game.pair[0].score, len(game.pair[0].rack)) == (6, 7)


def test_a_refused_play_names_the_word_and_dictionary_and_costs_nothing(game):
    before = game.state()
    with pytest.raises(Refused, match=r"TCA is not in the .*US.* dictionary"):
        move(game, across(7, 7, "TCA"))
    assert (stored(game).state(), stored(game).deadline) == (before, game.deadline)


def test_a_repeat_uses_one_turn(game, alice):
    act(game.pk, alice, Pass(), 0)
    with pytest.raises(Stale):
        act(game.pk, alice, Pass(), 0)
    assert Move.objects.count() == 1


def test_a_stale_tab_cannot_move_when_the_turn_has_come_round_again(game, alice):
    move(move(game, Pass()), Pass())
    with pytest.raises(Stale):
        act(game.pk, alice, Pass(), 0)


def test_moving_out_of_turn_is_refused(game, bob):
    with pytest.raises(Refused, match="not your turn"):
        act(game.pk, bob, Pass(), 0)


def test_an_outsider_is_not_told_that_the_game_exists(game, outsider):
    with pytest.raises(Game.DoesNotExist):
        act(game.pk, outsider, Resign())


def test_resigning_needs_no_step_and_works_once(game, bob):
    act(game.pk, bob, Resign())
    with pytest.raises(Refused, match="has ended"):
        act(game.pk, bob, Resign())
    game = stored(game)
    assert [seat.result for seat in game.pair] == ["won", "lost"]
    assert (game.ending, game.deadline) == ("resigned", None)


def test_nobody_plays_against_themselves(alice):
    with pytest.raises(Refused, match="yourself"):
        new_game(alice, alice)


def test_running_games_are_limited_and_finished_ones_do_not_count(alice, bob, outsider):
    games = [new_game(alice, bob) for _ in range(Game.MAX_RUNNING)]
    with pytest.raises(Refused, match="alice already has 30 running games"):
        new_game(outsider, alice)
    move(games[0], Resign())
    assert new_game(outsider, alice).pk


@pytest.mark.parametrize("seed", range(4))
def test_random_games_keep_every_tile_and_equal_their_replay(alice, bob, seed):
    random = Random(seed)
    game = new_game(alice, bob, seed=seed, layout=random_layout(random))
    while not game.is_over:
        rack, luck = game.pair[game.to_move].rack, random.random()
        if luck < 0.15 and len(game.bag) >= 7:
            action = Swap(tuple(random.sample(rack, random.randint(1, 7))))
        else:
            action = Pass() if luck > 0.9 else best_action(game)
        game = stored(move(game, action))
        on_board = [tile.on_rack for tile in game.tiles.values()]
        everywhere = [*on_board, *game.bag, *game.pair[0].rack, *game.pair[1].rack]
        assert Counter(everywhere) == game.tile_set.counts
        assert damage(game) == ""
    for seat in game.pair:
        played = sum(one.points for one in game.moves.filter(seat=seat.number))
        assert seat.score == played + seat.adjustment


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        (lambda game: game.seats.update(score=999), "scores"),
        (lambda game: game.seats.update(rack=["Q"]), "racks"),
        (lambda game: game.moves.update(points=1), "wrong points"),
        (lambda game: game.moves.last().delete(), "not numbered"),
        (lambda game: game.moves.update(seat=1), "refused"),
        (lambda game: game.moves.update(tiles=[1]), "cannot be read"),
    ],
)
def test_damage_is_named(alice, bob, harm, named):
    game = play_out(new_game(alice, bob), turns=2)
    harm(game)
    assert named in damage(stored(game))
