"""Small dictionaries and positions for the engine's tests."""

from collections import Counter
from dataclasses import replace
from random import Random

from games.engine.moves import best_plays
from games.engine.position import Position
from games.rules.board import Placement, Square
from games.rules.layouts import STANDARD, Layout
from games.rules.tiles import TILE_SETS, Tile, TileSet
from games.rules.turns import Pass, Play, deal, take_turn
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph

ENGLISH = TILE_SETS["en"]
PLAIN = Layout("." * 225)


def graph(words, language="en"):
    return WordGraph.build(ALPHABETS[language], words.split())


def across(word, row=7, column=7):
    return tuple(
        Placement(Square(row, column + at), Tile.parse(letter)) for at, letter in enumerate(word)
    )


def position(rack, *plays, **more):
    board = dict(placement for play in plays for placement in play)
    return Position(ENGLISH, STANDARD, board, tuple(rack), **more)


def with_unseen(at, unseen):
    """The position in a game whose only other tiles are `unseen`."""
    tiles = [*at.rack, *unseen, *(tile.on_rack for tile in at.board.values())]
    return replace(at, tile_set=TileSet(ENGLISH.values, Counter(tiles)))


def text_of(play):
    return "".join(str(tile) for _, tile in play.placements)


def new_game(seed, language="en", layout=STANDARD):
    return deal(TILE_SETS[language], layout, Random(seed).randbytes(32))


def top_score_states(words, seed):
    """Each state of a game between two players who always take the top score."""
    state = new_game(seed, words.alphabet.language)
    while not state.outcome:
        yield state
        top = best_plays(Position.to_move(state), words, 1)
        action = Play(top[0].placements) if top else Pass()
        state = take_turn(state, state.to_move, action, words).state
