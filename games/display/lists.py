"""A player's games as rows of a list. The number of queries does not grow with the games."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import Count, F, Max, Min, Q, QuerySet
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from core.prepared import prepared
from games.display.clock import days_of_return, is_urgent, name_clock, time_left
from games.display.moves import move_lines
from games.models import ClockState, Game, Move, Seat
from games.models.game import GameQuerySet, seated
from games.queries.deadlines import credit_outages
from games.queries.offers import in_live_match
from players.models import Player
from players.queries.names import marked_name_of
from players.rules.faces import Face

_PAGE = 10
_MOST_OPPONENTS = 100


@dataclass(frozen=True, slots=True)
class GameRow:
    id: int
    opponent: str
    face: Face  # the opponent's
    my_score: int
    their_score: int
    last: str
    bag: int | None  # tiles left, while it runs
    dictionary: str
    random_board: bool
    my_turn: bool
    left: str
    urgent: bool
    live: str  # its clock, if it is live
    back_on: date | None  # the opponent, if their vacation pauses it
    label: str
    unread: int
    result: str
    ended_at: datetime | None


@dataclass(frozen=True, slots=True)
class GameLists:
    mine: list[GameRow]
    theirs: list[GameRow]
    finished: list[GameRow]
    has_older: bool

    @property
    def first_opponent(self) -> str:
        return next((row.opponent for row in (*self.mine, *self.theirs, *self.finished)), "")


@dataclass(frozen=True, slots=True)
class Calls:
    """What a player's running games ask of them."""

    turns: int
    go_to: str  # the address of a live game that waits for them, and that they have yet to open


def calls_on(player: Player) -> Calls:
    """One query. Nobody is called away from a live game, unless against the computer."""
    if not (found := _calls.first(player, timezone.now())):
        return Calls(0, "")
    called = found["first"] and not found["busy"]
    return Calls(found["turns"], reverse("games:game", args=[found["first"]]) if called else "")


@prepared
def _calls(player: Player, now: datetime) -> QuerySet[Seat, Any]:
    waiting = Q(game__clock_state=ClockState.WAITING, game__deadline__gt=now)
    seats = Seat.objects.filter(player=player, result="").values("player").order_by("player")
    return seats.annotate(
        turns=Count("pk", filter=Q(game__to_move=F("number"))),
        first=Min("game", filter=waiting & Q(came=False)),
        busy=Count("pk", filter=Q(game__clock_state=ClockState.RUNNING) & in_live_match()),
    )


def games_to_move_in(player: Player) -> list[GameRow]:
    """The most urgent first."""
    games = _by_urgency(seated(_to_move_in(player)))
    return [row for row in _rows(player, games) if row.my_turn]


def game_lists(player: Player, opponent: str = "", page: int = 1) -> GameLists:
    """The running games and one page of the finished ones, with `opponent` alone if given."""
    name = opponent.lower() or None
    running = _running(player, name)
    finished = _finished(player, name, range((page - 1) * _PAGE, page * _PAGE + 1))
    running = [game for game in running if game not in finished]
    seated([*running, *finished[:_PAGE]])
    rows = _rows(player, [*_by_urgency(running), *finished[:_PAGE]])
    return GameLists(
        mine=[row for row in rows if row.my_turn],
        theirs=[row for row in rows if not row.my_turn and not row.result],
        finished=[row for row in rows if row.result],
        has_older=len(finished) > _PAGE,
    )


def opponents_of(player: Player) -> list[tuple[str, str]]:
    """The latest of those whom `player` has played, by name: each name, and how it is shown."""
    names = [(row["player__username"], row["shown"]) for row in _opponents(player)]
    return sorted(names, key=lambda pair: pair[0].lower())


@prepared
def _opponents(player: Player) -> QuerySet[Seat, Any]:
    theirs = Seat.objects.filter(game__seats__player=player, player__deleted_at=None)
    names = theirs.exclude(player=player).values("player__username", shown=marked_name_of("player"))
    return names.annotate(last=Max("game")).order_by("-last")[:_MOST_OPPONENTS]


@prepared
def _to_move_in(player: Player) -> GameQuerySet:
    return _listed(Seat.objects.filter(player=player, result="", number=F("game__to_move")))


@prepared
def _running(player: Player, opponent: str | None) -> GameQuerySet:
    return _listed(_seats(player, opponent).filter(result=""))


@prepared
def _finished(player: Player, opponent: str | None, places: range) -> GameQuerySet:
    ended = _listed(_seats(player, opponent).exclude(result="")).order_by("-ended_at", "-pk")
    return ended[places.start : places.stop]


def _seats(player: Player, opponent: str | None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player=player)
    if opponent is None:
        return seats
    named = Player.objects.alias(lower_name=Lower("username")).filter(lower_name=opponent)
    return seats.filter(game__seats__player__in=named)


def _listed(seats: QuerySet[Seat]) -> GameQuerySet:
    games = Game.objects.filter(pk__in=seats.values("game"))
    return games.with_dictionary().defer("board", "seed")


@prepared
def _last_moves(games: list[Game]) -> QuerySet[Move]:
    return Move.objects.filter(game__in=games, step=F("game__step") - 1)


def _by_urgency(running: list[Game]) -> list[Game]:
    credit_outages(running)
    # A bot has no deadline, and is about to move.
    return sorted(running, key=lambda game: (game.deadline or game.moved_at, game.pk))


def _rows(player: Player, games: list[Game]) -> list[GameRow]:
    moves, now = {move.game_id: move for move in _last_moves(games)}, timezone.now()
    seats = [seat for game in games if (seat := game.seat_of(player))]
    pausing = [seat for seat in seats if seat.game.allows_vacation and not seat.result]
    away = days_of_return([seat.other.player for seat in pausing], now)
    back_on = {seat.pk: away.get(seat.other.player_id) for seat in pausing}
    return [_row(seat, moves.get(seat.game_id), back_on.get(seat.pk), now) for seat in seats]


def _row(seat: Seat, last: Move | None, back_on: date | None, now: datetime) -> GameRow:
    game, live = seat.game, seat.game.clock.is_live
    return GameRow(
        id=game.pk,
        opponent=seat.other.player.marked_name,
        face=seat.other.player.face,
        my_score=seat.score,
        their_score=seat.other.score,
        last=_told(seat, last) if last else "",
        bag=None if seat.result else len(game.bag),
        dictionary=str(game.edition.dictionary),
        random_board=game.has_random_board,
        my_turn=seat.is_to_move,
        left=time_left(game.deadline, now) if game.deadline and not live else "",
        urgent=seat.is_to_move and is_urgent(game, now),
        live=name_clock(game.clock) if live else "",
        back_on=back_on,
        label=game.label,
        unread=seat.unread,
        result=seat.result,
        ended_at=game.ended_at,
    )


def _told(seat: Seat, move: Move) -> str:
    [line] = move_lines(seat.game, [move])
    return line.own_sentence if line.seat == seat.number else line.sentence
