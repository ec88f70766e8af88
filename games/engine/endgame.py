"""Searching the last turns of a game, when every tile's place is known or supposed."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

import numpy as np

from games.engine.kernels import SCORE, USED, Array
from games.engine.leaves import KEPT
from games.engine.levels import Budget
from games.engine.moves import ranked
from games.engine.options import Option, Options
from games.engine.rollouts import Rollouts
from games.rules.tiles import RACK_SIZE
from games.rules.turns import PASSES_TO_END, Pass

_KEEPS = KEPT.astype(bool)

# How many plays are tried at each turn after the first, in one round after another. Past the end
# of a row both sides make their best-looking play, so every line is followed to the game's end.
_WIDTHS: tuple[tuple[int, ...], ...] = (
    (4,),
    (10, 4),
    (25, 10, 3),
    (60, 25, 8, 3),
    (200, 60, 25, 8, 4, 2),
)
# In place of a width: that side takes its top score without a thought.
_HASTY = 0
_TRAP_WIDTHS = (_HASTY, 12, _HASTY, 4, _HASTY, 2, _HASTY)
# The share of the plays that is searched, once each has been played out.
_SEARCHED = 1 / 4
# A game that ends further than this from a draw gets a short search.
_DECIDED = 45


class _OutOfBudget(Exception):
    pass


class Playout:
    """A game in which `hidden` is the opponent's rack and then the bag, in order."""

    def __init__(self, options: Options, hidden: Array, work: float = inf) -> None:
        self._options = options
        self._generator = options.plays.generator
        self._hidden = hidden
        self._work = work

    def gain(self, option: Option, widths: Sequence[int] = (), floor: float = -inf) -> float:
        """How far the lead grows by the end. At or below `floor`, the answer is only a bound."""
        plays, theirs, bag = self._options.plays, self._hidden[:RACK_SIZE], self._hidden[RACK_SIZE:]
        if option.row is not None:
            return self._play(plays.cells, option.row, plays.rack, theirs, bag, widths, floor, inf)
        if isinstance(option.action, Pass):
            passes = self._options.position.passes
            return self._pass(plays.cells, plays.rack, theirs, bag, passes, widths, floor, inf)
        keeps, count = _KEEPS[option.used], option.used.bit_count()
        mine = np.concatenate((plays.rack[keeps], bag[:count]))
        bag = np.concatenate((bag[count:], plays.rack[~keeps]))
        return -self._best(plays.cells, theirs, mine, bag, 0, widths, -inf, -floor)

    def _best(
        self,
        cells: Array,
        mine: Array,
        theirs: Array,
        bag: Array,
        passes: int,
        widths: Sequence[int],
        floor: float,
        ceiling: float,
    ) -> float:
        """Negamax with alpha-beta pruning, for the player who holds `mine`."""
        if self._generator.work > self._work:
            raise _OutOfBudget
        rows = self._generator.plays(self._generator.lines(cells), mine)
        best, rest = -inf, widths[1:]
        if len(rows):
            worth = (
                rows[:, SCORE] + self._options.judge.keeping(mine, len(bag), theirs)[rows[:, USED]]
            )
            if widths and widths[0] != _HASTY:
                order = np.argsort(-worth, kind="stable")[: widths[0]]
            else:
                order = (rows[:, SCORE] if widths else worth).argmax(0, keepdims=True)
            for row in rows[order]:  # A copy, which deeper searches do not write over.
                gain = self._play(cells, row, mine, theirs, bag, rest, max(floor, best), ceiling)
                best = max(best, gain)
                if best >= ceiling:
                    return best
        if not len(rows) or (widths and len(rows) < widths[0]):
            gain = self._pass(cells, mine, theirs, bag, passes, rest, max(floor, best), ceiling)
            best = max(best, gain)
        return best

    def _play(
        self,
        cells: Array,
        row: Array,
        mine: Array,
        theirs: Array,
        bag: Array,
        widths: Sequence[int],
        floor: float,
        ceiling: float,
    ) -> float:
        points, used = int(row[SCORE]), int(row[USED])
        mine = mine[_KEEPS[used, : len(mine)]]
        if len(bag):
            mine, bag = np.concatenate((mine, bag[: used.bit_count()])), bag[used.bit_count() :]
        if not len(mine):
            return points + 2 * self._value(theirs)
        cells = self._generator.after(cells, row)
        reply = self._best(cells, theirs, mine, bag, 0, widths, points - ceiling, points - floor)
        return points - reply

    def _pass(
        self,
        cells: Array,
        mine: Array,
        theirs: Array,
        bag: Array,
        passes: int,
        widths: Sequence[int],
        floor: float,
        ceiling: float,
    ) -> float:
        if passes + 1 == PASSES_TO_END:
            return self._value(theirs) - self._value(mine)
        return -self._best(cells, theirs, mine, bag, passes + 1, widths, -ceiling, -floor)

    def _value(self, rack: Array) -> int:
        return int(self._generator.values[rack].sum())


def search_endgame(options: Options, among: Sequence[Option], budget: Budget) -> Option:
    """The option that gains most against the best replies found. The bag must be empty.

    If that loses the game, it is one that wins should the opponent just take their top scores.
    """
    gains = Rollouts(options, among).to_the_end(options.unseen[None])[0]
    among, best = _best_first(among, gains), float(gains.max())
    searched, choice = among[: max(8, round(_SEARCHED * budget.endgame_plays))], among[0]
    generator, needed = options.plays.generator, -options.position.lead
    playout = Playout(options, options.unseen, budget.work * 2 / 3)
    with suppress(_OutOfBudget):
        for widths in _WIDTHS:
            # The last round's choice goes first, so a round that is cut short loses nothing.
            found: list[float] = []
            for option in searched:
                floor = best if found else -inf
                found.append(playout.gain(option, widths, floor))
                if found[-1] > floor:
                    best, choice = found[-1], option
            searched = _best_first(searched, np.array(found))
            if abs(best - needed) > _DECIDED and generator.work > budget.work / 20:
                break
    if not needed - _DECIDED <= best < needed:
        return choice
    playout = Playout(options, options.unseen, budget.work)
    with suppress(_OutOfBudget):
        traps = (it for it in (choice, *among) if playout.gain(it, _TRAP_WIDTHS, needed) > needed)
        return next(traps, choice)
    return choice


def _best_first(among: Sequence[Option], gains: Array) -> list[Option]:
    return [among[index] for index in ranked(gains)]
