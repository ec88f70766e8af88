"""Sets up games for tests."""

from collections import Counter
from dataclasses import replace

from games.models import Game, Terms
from games.rules.bag import Bag
from games.rules.board import Placement, Square
from games.rules.clocks import CLOCKS
from games.rules.tiles import Tile
from games.rules.turns import Pass, Play, Resign
from games.services.starting import start_game
from games.services.turns import act
from words.queries.editions import current_edition, graph_of


def across(row, column, tiles):
    """A play along a row. Lower case is a blank, and "." skips a square."""
    return _play(tiles, lambda offset: Square(row, column + offset))


def down(row, column, tiles):
    return _play(tiles, lambda offset: Square(row + offset, column))


def _play(tiles, square_at):
    return Play(
        tuple(
            Placement(square_at(offset), Tile.parse(tile))
            for offset, tile in enumerate(tiles)
            if tile != "."
        )
    )


def with_racks(state, racks, bag_size=None):
    """`state` with those racks, and the other unplayed tiles, or `bag_size` of them, in the bag."""
    unplayed = Counter([*state.bag.tiles, *state.racks[0], *state.racks[1]])
    rest = list((unplayed - Counter([*racks[0], *racks[1]])).elements())[:bag_size]
    bag = Bag(state.bag.seed, tuple(rest), state.bag.draws)
    return replace(state, racks=(tuple(racks[0]), tuple(racks[1])), bag=bag)


def new_game(
    first,
    second,
    dictionary="en-us",
    racks=None,
    bag_size=None,
    seed=1,
    layout=None,
    arrangement=None,
    clock="72h",
    **terms,
):
    """A started game. With `racks` it no longer follows from its seed, so it cannot be replayed."""
    edition = current_edition(dictionary)
    terms = Terms(edition.dictionary, clock=CLOCKS[clock], **terms)
    game = start_game(
        first,
        second,
        edition,
        terms,
        arrangement=arrangement,
        layout=layout,
        seed=seed.to_bytes(32),
    )
    if racks:
        game.set_state(with_racks(game.state(), racks, bag_size))
        for row in (game, *game.pair):
            row.save()
    return game


def stored(game):
    return Game.objects.get(pk=game.pk)


def move(game, action):
    """The game after whoever is to move has taken `action`."""
    game = stored(game)
    return act(game.pk, game.pair[game.to_move].player, action, game.step)


def best_action(game):
    """The highest-scoring play for whoever is to move, or a pass."""
    from games.engine.moves import best_plays
    from games.engine.position import Position

    plays = best_plays(Position.to_move(game.state()), graph_of(game.edition_id), limit=1)
    return Play(plays[0].placements) if plays else Pass()


def play_out(game, turns=200):
    """The game after `turns` best actions, or at its end."""
    for _ in range(turns):
        if game.is_over:
            break
        game = move(game, best_action(game))
    return game


def won_by(winner, loser, dictionary="en-us"):
    """A game in which each passed once, and `loser` then resigned."""
    game = new_game(loser, winner, dictionary)
    return move(move(move(game, Pass()), Pass()), Resign())
