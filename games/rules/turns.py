"""A game as a value: an action gives a refusal or the next state. Seat 0 moves first."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import TypeVar

from core.refusals import Illegal
from games.rules.bag import Bag
from games.rules.board import Board, Placement
from games.rules.layouts import Layout
from games.rules.plays import Words, check_placement, check_words
from games.rules.refusals import Reason
from games.rules.scoring import Score, score_play
from games.rules.tiles import RACK_SIZE, Rack, TileSet

PASSES_TO_END = 3

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Play:
    placements: tuple[Placement, ...]


@dataclass(frozen=True, slots=True)
class Swap:
    tiles: Rack


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class Resign:
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Forfeit:
    """This seat's player, or both, withdrew or did not come."""

    both: bool = False


@dataclass(frozen=True, slots=True)
class Close:
    """The scores stand as they are, with the racks not settled."""


@dataclass(frozen=True, slots=True)
class CallOff:
    """The game never began, and counts for nothing."""


# These end a game, whoever is to move.
Stop = Resign | Forfeit | Close | CallOff
Action = Play | Swap | Pass | Stop


class Ending(StrEnum):
    WENT_OUT = auto()
    PASSES = auto()
    RESIGNED = auto()
    TIMED_OUT = auto()
    FORFEIT = auto()
    CLOSED = auto()
    CALLED_OFF = auto()

    @property
    def on_the_board(self) -> bool:
        """Whether a turn ended the game, and the racks were settled."""
        return self in (Ending.WENT_OUT, Ending.PASSES)


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: Ending
    winner: int | None  # a seat, or None if nobody won
    adjustments: tuple[int, int] = (0, 0)  # for the racks; the final scores include them


@dataclass(frozen=True, slots=True)
class State:
    tile_set: TileSet = field(repr=False)
    layout: Layout = field(repr=False)
    board: Board
    bag: Bag
    racks: tuple[Rack, Rack] = field(repr=False)
    scores: tuple[int, int] = (0, 0)
    to_move: int = 0
    passes: int = 0
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class Turn:
    """What an action led to."""

    state: State
    score: Score | None = None
    drawn: Rack = field(default=(), repr=False)


def deal(tile_set: TileSet, layout: Layout, seed: bytes) -> State:
    """A new game: seat 0 draws its seven tiles, then seat 1."""
    first, bag = Bag(seed, tile_set.tiles).draw(RACK_SIZE)
    second, bag = bag.draw(RACK_SIZE)
    return State(tile_set, layout, {}, bag, (first, second))


def take_turn(state: State, seat: int, action: Action, words: Words | None) -> Turn:
    """The result of `action`, or `Illegal`. A replay passes no `words`, and checks none."""
    if state.outcome:
        raise Illegal(Reason.GAME_OVER)
    if isinstance(action, Stop):
        return Turn(replace(state, outcome=_stop(state, seat, action)))
    if seat != state.to_move:
        raise Illegal(Reason.NOT_YOUR_TURN)
    match action:
        case Play(placements):
            return _play(state, placements, words)
        case Swap(tiles):
            return _swap(state, tiles)
        case Pass():
            state = replace(state, to_move=1 - seat, passes=state.passes + 1)
            return Turn(_settle(state, Ending.PASSES) if state.passes == PASSES_TO_END else state)


def score_draft(state: State, seat: int, placements: Sequence[Placement]) -> Score:
    """What `seat` would score, or `Illegal`. Neither the words nor the turn are checked."""
    for _, tile in placements:
        if tile.letter not in state.tile_set.values:
            raise Illegal(Reason.NOT_A_LETTER, tile.letter)
    _without(state.racks[seat], [tile.on_rack for _, tile in placements])
    check_placement(state.board, placements)
    return score_play(state.board, placements, state.layout, state.tile_set.values)


def _stop(state: State, seat: int, action: Stop) -> Outcome:
    match action:
        case Resign(timed_out):
            return Outcome(Ending.TIMED_OUT if timed_out else Ending.RESIGNED, 1 - seat)
        case Forfeit(both):
            return Outcome(Ending.FORFEIT, None if both else 1 - seat)
        case Close():
            return Outcome(Ending.CLOSED, _leader(state.scores))
        case CallOff():
            return Outcome(Ending.CALLED_OFF, None)


def _leader(scores: tuple[int, int]) -> int | None:
    return None if scores[0] == scores[1] else scores.index(max(scores))


def _play(state: State, placements: Sequence[Placement], words: Words | None) -> Turn:
    seat = state.to_move
    score = score_draft(state, seat, placements)
    if words is not None:
        check_words(score, words)
    drawn, bag = state.bag.draw(len(placements))
    rack = _without(state.racks[seat], [tile.on_rack for _, tile in placements]) + drawn
    state = replace(
        _hand_over(state, rack, bag),
        board={**state.board, **dict(placements)},
        scores=_with(state.scores, seat, state.scores[seat] + score.points),
    )
    return Turn(state if rack else _settle(state, Ending.WENT_OUT), score, drawn)


def _swap(state: State, tiles: Rack) -> Turn:
    if len(state.bag) < RACK_SIZE:
        raise Illegal(Reason.BAG_TOO_SMALL)
    if not tiles:
        raise Illegal(Reason.NO_TILES)
    kept = _without(state.racks[state.to_move], tiles)
    drawn, bag = state.bag.draw(len(tiles))
    return Turn(_hand_over(state, kept + drawn, bag.put_back(tiles)), drawn=drawn)


def _hand_over(state: State, rack: Rack, bag: Bag) -> State:
    seat = state.to_move
    return replace(state, racks=_with(state.racks, seat, rack), bag=bag, to_move=1 - seat, passes=0)


def _settle(state: State, ending: Ending) -> State:
    left = [state.tile_set.rack_value(rack) for rack in state.racks]
    first, second = (-left[seat] if state.racks[seat] else left[1 - seat] for seat in (0, 1))
    scores = (state.scores[0] + first, state.scores[1] + second)
    return replace(state, scores=scores, outcome=Outcome(ending, _leader(scores), (first, second)))


def _without(rack: Rack, tiles: Sequence[str]) -> Rack:
    kept = list(rack)
    for tile in tiles:
        if tile not in kept:
            raise Illegal(Reason.NOT_ON_RACK)
        kept.remove(tile)
    return tuple(kept)


def _with(pair: tuple[_T, _T], seat: int, value: _T) -> tuple[_T, _T]:
    return (value, pair[1]) if seat == 0 else (pair[0], value)
