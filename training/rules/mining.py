"""Finds positions worth solving in games that the computer plays against itself. Loads numba."""

from collections.abc import Collection, Container
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

import numpy as np

from games.engine.options import Option, Options
from games.engine.position import Position
from games.rules.bag import SEED_BYTES
from games.rules.board import Board, Placement, letters_of, runs_formed
from games.rules.layouts import STANDARD
from games.rules.tiles import RACK_SIZE, TILE_SETS
from games.rules.turns import Play, deal, take_turn
from words.lexicon.commonness import FAMILIAR, commonness
from words.lexicon.graph import WordGraph

MARGIN = 8  # by which the answer leads, in points and again with the kept tiles counted
_LEAST_POINTS = 25
_LEAST_TILES = 3
_MOST_EQUALS = 3
_FIRST_LOOKS = range(3, 12)  # turns
_RACKS_A_BOARD = 8
_PLAYS_LOOKED_AT = 150
_MOST_TURNS = 40
_BINGOS_ALLOWED = 0.5  # They are the clearest plays of all, and would otherwise be most answers.


@dataclass(frozen=True, slots=True)
class Find:
    position: Position
    answers: tuple[Play, ...]  # all for the same points; the one that keeps the best tiles leads
    points: int
    difficulty: int


def mine_game(
    words: WordGraph, familiar: Container[str], avoid: Container[str], random: Random
) -> Find | None:
    """At most one position of a new game, since a later board would show an earlier answer.

    Both sides make their best play in familiar words. Few turns have one clear answer, so each
    board is also tried with other racks from the bag.
    """
    language = words.alphabet.language
    state = deal(TILE_SETS[language], STANDARD, random.randbytes(SEED_BYTES))
    first_look = random.choice(_FIRST_LOOKS)
    most_tiles = RACK_SIZE if random.random() < _BINGOS_ALLOWED else RACK_SIZE - 1

    def is_fit(option: Option) -> bool:
        formed = words_formed(state.board, _play_of(option).placements)
        return all(word in familiar and word not in avoid for word in formed)

    for turn in range(_MOST_TURNS):
        if len(state.bag) < RACK_SIZE:
            break
        position = Position.to_move(state)
        for _rack in range(_RACKS_A_BOARD if turn >= first_look and state.board else 0):
            rack = tuple(random.sample([*position.rack, *position.unseen], RACK_SIZE))
            posed = replace(position, rack=rack, lead=0)
            answers = _clearly_best(Options(posed, words))
            if answers and answers[0].used.bit_count() <= most_tiles and all(map(is_fit, answers)):
                plays = tuple(map(_play_of, answers))
                difficulty = min(_difficulty(posed.board, play, language) for play in plays)
                return Find(posed, plays, answers[0].points, difficulty)
        options = Options(position, words)
        fit = filter(is_fit, islice(options.best_plays(), _PLAYS_LOOKED_AT))
        option = next(fit, None) or options.best_swap() or options.passing()
        state = take_turn(state, state.to_move, option.action, words=None).state
    return None


def words_formed(board: Board, placements: Collection[Placement]) -> list[str]:
    return ["".join(letters_of(run)) for run in runs_formed(board, placements)]


def _clearly_best(options: Options) -> list[Option]:
    """The top-scoring plays, best first, if no other in the whole dictionary comes near."""
    points, worth = options.plays.points, options.worth
    if points.max(initial=0) < _LEAST_POINTS:
        return []
    top = points == points.max()
    near = (points > points.max() - MARGIN) | (worth > worth[top].max() - MARGIN)
    swap = options.best_swap()
    if top.sum() > _MOST_EQUALS or (near & ~top).any() or (swap and swap.worth > worth.max()):
        return []
    best = sorted(map(options.option, np.flatnonzero(top).tolist()), key=lambda it: -it.worth)
    return best if best[0].used.bit_count() >= _LEAST_TILES else []


def _play_of(option: Option) -> Play:
    assert isinstance(option.action, Play)
    return option.action


def _difficulty(board: Board, play: Play, language: str) -> int:
    """A first guess at the position's rating, which its solvers then correct."""
    main, *crossing = words_formed(board, play.placements)
    laid = len(play.placements)
    blanks = sum(tile.blank for _, tile in play.placements)
    through = min(len(main) - laid, 3)
    rarity = min(commonness(language, main), FAMILIAR)
    return 850 + 80 * laid + 80 * len(crossing) + 50 * through + 150 * blanks + 5 * rarity
