"""How a turn that was taken compares with the others that were open."""

from collections.abc import Container
from dataclasses import replace
from itertools import islice

import numpy as np

from games.engine.choices import Analysis, Choice
from games.engine.endgame import Playout
from games.engine.kernels import USED
from games.engine.options import Option, Options
from games.engine.position import Position
from games.rules.tiles import RACK_SIZE
from games.rules.turns import Action, Play, Swap
from words.graph import WordGraph

_SHOWN = 4
_ENDGAME_PLAYS = 25
_ENDGAME_WIDTHS = (6, 3)


def analyse_turn(
    position: Position, action: Action, words: WordGraph, avoid: Container[str] = ()
) -> Analysis:
    """Judged on what the player could see. Nothing is suggested that forms a word in `avoid`."""
    options = Options(position, words, avoid)
    taken = _option_for(action, options)
    count = _SHOWN if position.bag_size else _ENDGAME_PLAYS
    leading = [*islice(options.best_plays(), count), *filter(None, [options.best_swap()])]
    notable = [*islice(options.best_plays(options.plays.points), 1)]
    if (bingos := options.plays.rows[:, USED] == (1 << RACK_SIZE) - 1).any():
        first = islice(options.best_plays(np.where(bingos, options.worth, -np.inf)), 1)
        notable += [option for option in first if option.used.bit_count() == RACK_SIZE]

    among = {option.action: option for option in (*leading, *notable, taken)}
    if not position.bag_size:
        playout = Playout(options, options.unseen)
        among = {
            it: replace(option, worth=playout.gain(option, _ENDGAME_WIDTHS))
            for it, option in among.items()
        }
    # Where it is as good as another, the turn that was taken leads.
    order = sorted(among, key=lambda it: (-round(among[it].worth, 3), it != taken.action))

    def choice(action: Action) -> Choice:
        option = among[action]
        kept = tuple(tile for slot, tile in enumerate(position.rack) if ~option.used >> slot & 1)
        return Choice(action, option.points, kept, round(among[order[0]].worth - option.worth))

    shown = {*order[:_SHOWN], *(option.action for option in notable)}
    return Analysis(choice(taken.action), tuple(choice(it) for it in order if it in shown))


def _option_for(action: Action, options: Options) -> Option:
    match action:
        case Play(placements):
            return options.option(options.plays.index(placements))
        case Swap(tiles):
            return options.swapping(tiles)
    return options.passing()
