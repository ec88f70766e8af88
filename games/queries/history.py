"""Rebuilds a game from its seed and its moves."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.refusals import Illegal
from games.models import Game, Move
from games.rules.layouts import Layout
from games.rules.turns import State, Turn, deal, take_turn


@dataclass(frozen=True)
class Replayed:
    before: State
    move: Move
    turn: Turn


def first_state(game: Game) -> State:
    return deal(game.tile_set, Layout(game.layout), bytes(game.seed))


def replay(game: Game, moves: Iterable[Move] | None = None) -> list[Replayed]:
    """Each move with the states around it, secrets included. Words are not checked again."""
    state, history = first_state(game), []
    for move in game.moves.all() if moves is None else moves:
        turn = take_turn(state, move.seat, move.action, words=None)
        history.append(Replayed(state, move, turn))
        state = turn.state
    return history


def damage(game: Game) -> str:
    """How what is stored differs from the replay, or "". It names no tile."""
    try:
        history = replay(game)
        stored = game.state()
    except Illegal as illegal:
        return f"a move is refused ({illegal.reason})"
    except (KeyError, IndexError, TypeError, ValueError) as error:
        return f"it cannot be read ({type(error).__name__})"
    if [step.move.step for step in history] != list(range(game.step)):
        return f"its moves are not numbered 0 to {game.step - 1}"
    for step in history:
        if step.move.points != (step.turn.score.points if step.turn.score else 0):
            return f"move {step.move.step} has the wrong points"
    replayed = history[-1].turn.state if history else first_state(game)
    parts = ("board", "bag", "racks", "scores", "to_move", "passes", "outcome")
    differing = [part for part in parts if getattr(stored, part) != getattr(replayed, part)]
    return f"the replay gives other {', '.join(differing)}" if differing else ""
