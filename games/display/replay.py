"""A finished game with nothing hidden: each position with both racks, and every draw."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.display.board import render_board, render_rack
from games.display.moves import MoveLine, move_lines
from games.display.result import Result, result_of
from games.models import Game
from games.queries.history import first_state, replay
from players.rules.faces import Face


@dataclass(frozen=True, slots=True)
class Hand:
    face: Face
    score: int
    rack: SafeString
    to_move: bool


@dataclass(frozen=True, slots=True)
class ReplayView:
    turn: int  # the number of moves made
    turns: int
    board: SafeString
    hands: list[Hand]
    bag: int
    move: MoveLine | None
    moves: list[MoveLine]
    result: Result | None  # at the last turn

    @property
    def previous(self) -> int:
        return max(self.turn - 1, 0)

    @property
    def next(self) -> int:
        return min(self.turn + 1, self.turns)


@dataclass(frozen=True, slots=True)
class Draw:
    turn: int  # 0 for the deal
    name: str
    first: int
    last: int
    tiles: SafeString


def replay_view(game: Game, turn: int) -> ReplayView:
    """The position after `turn` moves, or after the last if there were fewer."""
    _check_over(game)
    history = replay(game)
    turn = min(turn, len(history))
    state = history[turn - 1].turn.state if turn else first_state(game)
    lines = move_lines(game, [step.move for step in history])
    move = lines[turn - 1] if turn else None
    hands = [
        Hand(
            face=seat.player.face,
            score=state.scores[seat.number],
            rack=render_rack(state.racks[seat.number], game.tile_set),
            to_move=not state.outcome and state.to_move == seat.number,
        )
        for seat in game.pair
    ]
    return ReplayView(
        turn=turn,
        turns=len(history),
        board=render_board(state.layout, state.board, game.tile_set, move.squares if move else ()),
        hands=hands,
        bag=len(state.bag),
        move=move,
        moves=lines,
        result=result_of(game, viewer=None) if state.outcome else None,
    )


def draws_of(game: Game) -> list[Draw]:
    """Every handful that left the bag, numbered as the procedure numbers its draws."""
    _check_over(game)
    handfuls = [(0, seat, rack) for seat, rack in enumerate(first_state(game).racks)]
    handfuls += [(step.move.step + 1, step.move.seat, step.turn.drawn) for step in replay(game)]
    draws, number = [], 0
    for turn, seat, tiles in handfuls:
        if tiles:
            name, last = game.pair[seat].player.marked_name, number + len(tiles) - 1
            draws.append(Draw(turn, name, number, last, render_rack(tiles, game.tile_set)))
            number = last + 1
    return draws


def _check_over(game: Game) -> None:
    if not game.is_over:
        raise ValueError("A running game's racks and draws are secret")
