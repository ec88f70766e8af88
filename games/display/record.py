"""A player's results. Only finished games between people count, unless a name says otherwise."""

from dataclasses import dataclass

from django.db.models import Avg, Count, Exists, F, OuterRef, Q, QuerySet

from games.models import Move, Seat
from games.rules.turns import Ending
from players.models import Player


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int
    losses: int
    draws: int

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws


@dataclass(frozen=True, slots=True)
class Record:
    tally: Tally
    against_bots: Tally
    average: int | None  # of the games that nobody resigned or ran out of time in
    best_word: str
    best_points: int
    bingos: int


def record_of(player: Player) -> Record:
    finished = _finished(player)
    bot = Exists(Seat.objects.filter(game=OuterRef("game"), player__bot_level__isnull=False))
    seats = finished.filter(~bot)
    played_out = seats.filter(game__ending__in=[Ending.WENT_OUT, Ending.PASSES])
    average = played_out.aggregate(average=Avg("score"))["average"]
    plays = Move.objects.filter(
        game__seats__in=seats, seat=F("game__seats__number"), kind=Move.Kind.PLAY
    )
    best = plays.order_by("-points", "pk").first()
    return Record(
        tally=_tally(seats),
        against_bots=_tally(finished.filter(bot)),
        average=None if average is None else round(average),
        best_word=best.word if best else "",
        best_points=best.points if best else 0,
        bingos=plays.filter(bingo=True).count(),
    )


def head_to_head(player: Player, other: Player) -> Tally:
    """`player`'s results against `other`."""
    return _tally(_finished(player).filter(game__seats__player=other))


def _finished(player: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player).exclude(result="")


def _tally(seats: QuerySet[Seat]) -> Tally:
    return Tally(
        **seats.aggregate(
            wins=Count("pk", filter=Q(result=Seat.Result.WON)),
            losses=Count("pk", filter=Q(result=Seat.Result.LOST)),
            draws=Count("pk", filter=Q(result=Seat.Result.DRAWN)),
        )
    )
