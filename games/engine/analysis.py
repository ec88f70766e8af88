"""How a turn that was taken, or tried afterwards, compares with the others that were open."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from math import floor
from random import Random

import numpy as np

from games.engine.choices import Analysis, Choice, distinct, is_bingo
from games.engine.endgame import Playout
from games.engine.kernels import USED
from games.engine.luck import Draw, luck_of
from games.engine.options import Option, Options
from games.engine.position import Position
from games.engine.simulation import look_ahead
from games.rules.tiles import RACK_SIZE
from games.rules.turns import Action, Play, Swap
from words.lexicon.graph import WordGraph

_SHOWN = 4
# A play defends if it looks this many points worse than another, and still costs nothing.
_SACRIFICE = 3
# In a search for equals, so many plays are looked into, down to this far below the one to match.
_RIVALS = 24
_REACH = 8


@dataclass(frozen=True, slots=True)
class Effort:
    """How much work one turn gets. Counts, so that a turn is always judged the same."""

    plays: int  # how many different words are looked into
    deals: int  # how many arrangements of the unseen tiles each of them meets
    draws: int  # how many other draws the real one is compared with
    endgame_plays: int  # how many are weighed in full once the bag is empty
    endgame_widths: tuple[int, ...]
    endgame_work: int  # for trying the rest against their best, in the units of `Generator.work`


FULL_EFFORT = Effort(
    plays=6, deals=48, draws=64, endgame_plays=25, endgame_widths=(6, 3), endgame_work=800_000
)


def analyse_turn(
    position: Position,
    action: Action,
    words: WordGraph,
    avoid: Container[str] = (),
    *,
    draw: Draw | None = None,
    effort: Effort = FULL_EFFORT,
) -> Analysis:
    """Judged on what the player could see. Nothing is suggested that forms a word in `avoid`.

    `draw` is how the rack came about, without which no luck is measured.
    """
    options = Options(position, words, avoid)
    # The turn that was taken comes first, and so leads where it is as good as another.
    found = [_option_for(action, options), *_promising(options, effort)]
    plain = {it.action: it for it in found}
    among = _weighed(list(plain.values()), options, effort)
    if not position.bag_size:
        among += _surprises(options, among, effort)
    order = list(distinct(sorted(among, key=lambda it: -round(it.worth, 3)), position.board))
    top_score = max(order, key=lambda it: it.points)
    bingo = next((it for it in order if is_bingo(it.action)), None)
    count = _SHOWN + any(it is among[0] for it in order[1:_SHOWN])
    shown = [it for at, it in enumerate(order) if at < count or it is top_score or it is bingo]
    tempting = max(it.worth for it in found)

    def choice(option: Option) -> Choice:
        it = _choice(option, order[0], position)
        if it.cost or not position.bag_size or not isinstance(it.action, Play):
            return it
        return replace(it, defends=plain[it.action].worth <= tempting - _SACRIFICE)

    luck = luck_of(draw, options, _random_for(position), effort.draws) if draw else 0
    return Analysis(choice(among[0]), tuple(map(choice, shown)), round(luck))


def weigh_against(position: Position, action: Action, best: Action, words: WordGraph) -> Choice:
    """A legal turn, by the measure of `analyse_turn`. Its cost is negative if it beats `best`."""
    options = Options(position, words)
    pair = [_option_for(it, options) for it in (action, best)]
    tried, standard = _weighed(pair, options, FULL_EFFORT)
    return _choice(tried, standard, position)


def plays_as_good(position: Position, best: Play, words: WordGraph, within: int) -> list[Play]:
    """`best`, and the plays that cost at most `within` against it by the review's measure."""
    options = Options(position, words)
    standard, plays = _option_for(best, options), options.best_plays()
    if position.bag_size:
        near = list(takewhile(lambda it: it.worth >= standard.worth - within - _REACH, plays))
        weighed = _weighed([standard, *near[:_RIVALS]], options, FULL_EFFORT)
        good = [it for it in weighed if it.worth > weighed[0].worth - within - 0.5]
        # A blank can give hundreds of equals. Those that look as good as any get the benefit.
        good += [it for it in near[_RIVALS:] if it.worth >= near[0].worth - within]
    else:
        playout, widths = Playout(options, options.unseen), FULL_EFFORT.endgame_widths
        bar = playout.gain(standard, widths) - within - 0.5
        tried = _while_work_lasts(plays, options, FULL_EFFORT)
        good = [standard, *(it for it in tried if playout.gain(it, widths, bar) > bar)]
    return list(dict.fromkeys(it.action for it in good if isinstance(it.action, Play)))


def _promising(options: Options, effort: Effort) -> Iterator[Option]:
    yield from islice(distinct(options.best_plays(), options.position.board), effort.plays)
    yield from filter(None, [options.best_swap()])
    yield from islice(options.best_plays(options.plays.points), 1)
    if (bingos := options.plays.rows[:, USED] == (1 << RACK_SIZE) - 1).any():
        first = islice(options.best_plays(np.where(bingos, options.worth, -np.inf)), 1)
        yield from (option for option in first if is_bingo(option.action))
    if not options.position.bag_size:
        yield from islice(options.best_plays(), effort.endgame_plays)


def _surprises(options: Options, weighed: Iterable[Option], effort: Effort) -> list[Option]:
    """Endgame plays that look poor and beat the best so far. Ruling one out takes little search."""
    playout, best = Playout(options, options.unseen), max(it.worth for it in weighed)
    found, rest = [], islice(options.best_plays(), effort.endgame_plays, None)
    for option in _while_work_lasts(rest, options, effort):
        if (gain := playout.gain(option, effort.endgame_widths, best)) > best:
            found.append(replace(option, worth=gain))
            best = gain
    return found


def _while_work_lasts(
    plays: Iterable[Option], options: Options, effort: Effort
) -> Iterator[Option]:
    generator = options.plays.generator
    enough = generator.work + effort.endgame_work
    return takewhile(lambda _: generator.work < enough, plays)


def _weighed(among: Sequence[Option], options: Options, effort: Effort) -> list[Option]:
    """Each with the turns that follow counted. Its worth does not depend on the others."""
    if options.position.bag_size:
        worths = look_ahead(options, among, _random_for(options.position), effort.deals)
    else:
        playout = Playout(options, options.unseen)
        worths = [playout.gain(it, effort.endgame_widths) for it in among]
    return [replace(it, worth=worth) for it, worth in zip(among, worths, strict=True)]


def _random_for(position: Position) -> Random:
    """The same for each look at a position, so that another try meets the review's deals."""
    return Random(" ".join((*position.rack, *position.unseen)))


def _choice(option: Option, best: Option, position: Position) -> Choice:
    kept = tuple(tile for slot, tile in enumerate(position.rack) if ~option.used >> slot & 1)
    return Choice(option.action, option.points, kept, floor(best.worth - option.worth + 0.5))


def _option_for(action: Action, options: Options) -> Option:
    match action:
        case Play(placements):
            return options.option(options.plays.index(placements))
        case Swap(tiles):
            return options.swapping(tiles)
    return options.passing()
