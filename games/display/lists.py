"""A player's games as rows of a list. The number of queries does not grow with the games."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Max
from django.utils import timezone

from games.display.moves import move_lines
from games.display.time_left import time_left
from games.models import Game, Move, Seat
from games.models.game import GameQuerySet
from games.services.reminders import REMINDER
from games.services.turns import up_to_date
from players.models import Player

_PAGE = 10


@dataclass(frozen=True, slots=True)
class GameRow:
    id: int
    opponent: str
    my_score: int
    their_score: int
    last: str
    dictionary: str
    random_board: bool
    my_turn: bool
    left: str
    urgent: bool
    unread: int
    result: str
    ended_at: datetime | None


@dataclass(frozen=True, slots=True)
class GameLists:
    mine: list[GameRow]
    theirs: list[GameRow]
    finished: list[GameRow]
    has_older: bool


def turn_count(player: Player) -> int:
    return Seat.objects.filter(player=player, result="", game__to_move=F("number")).count()


def games_to_move_in(player: Player) -> list[GameRow]:
    """The most urgent first."""
    games = Game.objects.filter(seats__player=player, seats__result="", seats__number=F("to_move"))
    return [row for row in _rows(player, _running(games)) if row.my_turn]


def game_lists(player: Player, opponent: str = "", page: int = 1) -> GameLists:
    """The running games and one page of the finished ones, with `opponent` alone if given."""
    seats = Seat.objects.filter(player=player)
    if opponent:
        seats = seats.filter(game__seats__player__username__iexact=opponent)
    # This may end games, so it comes before the finished ones are read.
    running = _running(Game.objects.filter(pk__in=seats.filter(result="").values("game")))
    ended = _listed(Game.objects.filter(pk__in=seats.exclude(result="").values("game")))
    finished = list(ended.order_by("-ended_at", "-pk")[(page - 1) * _PAGE : page * _PAGE + 1])
    rows = _rows(player, [*(game for game in running if game not in finished), *finished[:_PAGE]])
    return GameLists(
        mine=[row for row in rows if row.my_turn],
        theirs=[row for row in rows if not row.my_turn and not row.result],
        finished=[row for row in rows if row.result],
        has_older=len(finished) > _PAGE,
    )


def opponents_of(player: Player, most: int) -> list[str]:
    """The names of those whom `player` has played, the latest first."""
    theirs = Seat.objects.filter(game__seats__player=player, player__deleted_at=None)
    by_name = theirs.exclude(player=player).values("player__username").annotate(last=Max("game"))
    return [row["player__username"] for row in by_name.order_by("-last")[:most]]


def _listed(games: GameQuerySet) -> GameQuerySet:
    return games.select_related("edition__dictionary").defer("board", "bag", "seed").with_seats()


def _running(games: GameQuerySet) -> list[Game]:
    running = [game for game in up_to_date(list(_listed(games))) if not game.is_over]
    # A bot has no deadline, and is about to move.
    return sorted(running, key=lambda game: (game.deadline or game.moved_at, game.pk))


def _rows(player: Player, games: Sequence[Game]) -> list[GameRow]:
    latest = Move.objects.filter(game__in=games, step=F("game__step") - 1)
    moves, now = {move.game_id: move for move in latest}, timezone.now()
    seats = (game.seat_of(player) for game in games)
    return [_row(seat, moves.get(seat.game_id), now) for seat in seats if seat]


def _row(seat: Seat, last: Move | None, now: datetime) -> GameRow:
    game = seat.game
    return GameRow(
        id=game.pk,
        opponent=seat.other.player.name,
        my_score=seat.score,
        their_score=seat.other.score,
        last=move_lines(game, [last])[0].sentence if last else "",
        dictionary=str(game.edition.dictionary),
        random_board=game.has_random_board,
        my_turn=seat.is_to_move,
        left=time_left(game.deadline, now) if game.deadline else "",
        urgent=bool(game.deadline and seat.is_to_move and game.deadline - now < REMINDER),
        unread=seat.unread,
        result=seat.result,
        ended_at=game.ended_at,
    )
