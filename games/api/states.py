"""A game as the API shows it, drawn from what is public and from one seat's private view."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, Literal

from django.utils import timezone
from pydantic import Field

from core.api.shapes import Body, Error, Reply, one_of
from games import models
from games.api.terms import Terms
from games.display.clock import Halt
from games.display.facts import facts_of
from games.display.moves import MoveLine
from games.display.private import private_view
from games.display.public import PublicView, public_view
from games.rules import board
from games.rules.board import SIZE, SQUARES, Square
from games.rules.tiles import Tile
from games.rules.turns import Ending
from players.api.people import Person
from players.models import Player


class Placement(Body):
    """A tile on a square."""

    row: int = Field(ge=0, lt=SIZE)
    """From 0 at the top. The centre is row 7, column 7."""
    column: int = Field(ge=0, lt=SIZE)
    """From 0 at the left."""
    tile: str = Field(min_length=1, max_length=2, examples=["A"])
    """Its letter, in lower case for a blank. Spanish has tiles of two letters."""

    def read(self) -> board.Placement:
        return board.Placement(Square(self.row, self.column), Tile.parse(self.tile))


def placements_of(placed: Iterable[tuple[Square, Tile]]) -> list[Placement]:
    return [Placement(row=row, column=column, tile=str(tile)) for (row, column), tile in placed]


class Side(Reply):
    player: Person
    score: int
    result: Literal["won", "lost", "drawn", "void"] | None
    """Null while the game runs."""


class GameSummary(Reply):
    id: int
    url: str
    """The path of its page."""
    step: int
    """How many moves have been made. A move is sent with the step that it was chosen at."""
    over: bool
    sides: list[Side]
    """By seat. Seat 0 moves first."""
    my_seat: int | None
    """Null for a watcher."""
    to_move: int | None
    """A seat, or null once the game is over and while a live one waits for its players."""
    my_turn: bool
    deadline: datetime | None
    """When the turn runs out, or by when a live game's players must have come."""
    terms: Terms
    rated: bool
    competition: str
    """Its label, or empty."""
    started_at: datetime
    ended_at: datetime | None
    ending: Ending | None
    winner: int | None
    """A seat. Null while the game runs, and if nobody won."""


class Move(Reply):
    step: int
    seat: int
    kind: str = one_of(models.Move.Kind)
    tiles: list[Placement]
    """Those of a play."""
    words: list[str]
    """The main word first."""
    swapped: int
    """How many tiles."""
    points: int
    bingo: bool
    total: int
    """The mover's score after it."""
    took_ms: int | None
    """On the clock, in a game with a bank."""

    @staticmethod
    def fields_of(line: MoveLine, tiles: board.Board) -> dict[str, Any]:
        alike = ("seat", "kind", "words", "swapped", "points", "bingo", "total", "took_ms")
        placed = placements_of((square, tiles[square]) for square in line.squares)
        return {"step": line.number - 1, "tiles": placed} | {
            one: getattr(line, one) for one in alike
        }


class SeatClock(Reply):
    left_ms: int | None
    """In a live game, the time that this player has at `now`."""
    bank_ms: int
    """As it was when their last turn ended."""
    present: bool | None
    """In a running live game, whether they are there."""
    back_on: date | None
    """If they are on vacation."""


class Clock(Reply):
    now: datetime
    """The server's time, which is the only one that counts."""
    running: int | None
    """The seat whose clock runs."""
    halt: Halt | None
    """Or why none does. `waiting` is for the players of a live game to come."""
    seats: list[SeatClock]


class Game(GameSummary):
    """All that is needed to choose a move."""

    board: list[list[str]]
    """15 rows of 15 squares: `.` if empty, else the tile, in lower case for a blank."""
    layout: list[str]
    """15 rows of `.`, `d` and `t` (double and triple letter), `D` and `T` (word)."""
    tile_values: dict[str, int]
    """By letter. A blank is worth nothing."""
    tile_counts: dict[str, int]
    """How many the bag began with. `?` is the blank."""
    edition: int
    """Of the dictionary. A game keeps the words that it began with."""
    rack: list[str] | None
    """My own, with `?` for a blank. Null for a watcher."""
    unseen: dict[str, int] | None
    """The bag and the other rack together. Null for a watcher."""
    bag: int
    """How many tiles are in it."""
    can_swap: bool
    passes: int
    """In a row. The third ends the game."""
    clock: Clock
    moves: list[Move]
    seed_hash: str
    """Commits the site to the order of the bag."""


class Conflict(Error):
    """The game has moved on."""

    game: Game
    """As it stands."""


def summary_fields(game: models.Game, seat: models.Seat | None) -> dict[str, Any]:
    begun = game.clock_state != models.ClockState.WAITING
    return {
        "id": game.pk,
        "url": game.get_absolute_url(),
        "step": game.step,
        "over": game.is_over,
        "sides": [
            Side(player=Person.of(one.player), score=one.score, result=one.result or None)
            for one in game.pair
        ],
        "my_seat": seat.number if seat else None,
        "to_move": game.to_move if begun and not game.is_over else None,
        "my_turn": bool(begun and seat and seat.is_to_move),
        "deadline": game.deadline,
        "terms": Terms.of(game.terms),
        "rated": bool(game.pool),
        "competition": game.label,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "ending": game.ending or None,
        "winner": game.winner,
    }


def rows_of(layout: str) -> list[str]:
    return [layout[at : at + SIZE] for at in range(0, len(layout), SIZE)]


def state_of(game: models.Game, seat: models.Seat | None) -> Game:
    """For the player in `seat`, or with none for a watcher."""
    now = timezone.now()
    # A move may have been made since the game was read.
    view = public_view(game, list(game.moves.filter(step__lt=game.step)), now)
    own = private_view(seat, view.tiles) if seat else None
    squares = [str(view.tiles.get(square, ".")) for square in SQUARES]
    return Game(
        **summary_fields(game, seat),
        board=[squares[at : at + SIZE] for at in range(0, len(squares), SIZE)],
        layout=rows_of(view.layout.squares),
        tile_values=view.tile_set.values,
        tile_counts=view.tile_set.counts,
        edition=game.edition_id,
        rack=own.rack if own else None,
        unseen=own.unseen if own else None,
        bag=view.bag,
        can_swap=view.can_swap,
        passes=game.passes,
        clock=_clock(game, view, now),
        moves=[Move(**Move.fields_of(line, view.tiles)) for line in view.moves],
        seed_hash=facts_of(game).seed_hash,
    )


def own_state(game: models.Game, player: Player) -> Game:
    return state_of(game, game.seat_of(player))


def _clock(game: models.Game, view: PublicView, now: datetime) -> Clock:
    seats = [
        SeatClock(
            left_ms=side.timer.left_ms if side.timer else None,
            bank_ms=round(seat.bank.total_seconds() * 1000),
            present=side.present,
            back_on=side.back_on,
        )
        for side, seat in zip(view.sides, game.pair, strict=True)
    ]
    return Clock(now=now, running=view.clock.running, halt=view.clock.halt, seats=seats)
