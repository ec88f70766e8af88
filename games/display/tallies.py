"""A player's results. Only finished games against people count, unless a name says otherwise."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Avg, Count, Exists, F, OuterRef, QuerySet

from core.numbers import rounded
from core.prepared import prepared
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
class Career:
    tally: Tally
    against_bots: Tally  # the computer
    against_bot_accounts: Tally
    average: int | None  # of the games that nobody resigned or ran out of time in
    best_word: str
    best_points: int
    bingos: int


def career_of(player: Player) -> Career:
    kinds = _results_by_kind(player)

    def tally(*kind: bool) -> Tally:
        return _tally({result: count for *its, result, count in kinds if tuple(its) == kind})

    average, best = _average.first(player), _best_plays.first(player)
    return Career(
        tally=tally(False, False),
        against_bots=tally(True, False),
        against_bot_accounts=tally(False, True),
        average=None if average is None else rounded(average),
        best_word=best.word if best else "",
        best_points=best.points if best else 0,
        bingos=_bingos.count(player),
    )


def head_to_head(player: Player, other: Player) -> Tally:
    """`player`'s results against `other`."""
    return _tally(dict(_results_against(player, other)))


def _tally(counts: Mapping[str, int]) -> Tally:
    results = (Seat.Result.WON, Seat.Result.LOST, Seat.Result.DRAWN)
    return Tally(*(counts.get(result, 0) for result in results))


def _finished(player: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player).exclude(result__in=["", Seat.Result.VOID])


def _bot_opponents(player: Player) -> tuple[Exists, Exists]:
    """Of `player`'s seat: whether the other is the computer's, and whether a bot account's."""
    other = Seat.objects.filter(game=OuterRef("game")).exclude(player=player)
    return (
        Exists(other.filter(player__bot_level__isnull=False)),
        Exists(other.filter(player__declared_bot=True)),
    )


def _against_people(player: Player) -> QuerySet[Seat]:
    bot, declared = _bot_opponents(player)
    return _finished(player).filter(~bot, ~declared)


def _plays(player: Player) -> QuerySet[Move]:
    return Move.objects.filter(
        game__seats__in=_against_people(player), seat=F("game__seats__number"), kind=Move.Kind.PLAY
    )


@prepared
def _results_by_kind(player: Player) -> QuerySet[Seat, Any]:
    bot, declared = _bot_opponents(player)
    seats = _finished(player).annotate(bot=bot, declared=declared)
    return seats.values_list("bot", "declared", "result").annotate(Count("pk"))


@prepared
def _results_against(player: Player, other: Player) -> QuerySet[Seat, Any]:
    seats = _finished(player).filter(game__seats__player=other)
    return seats.values_list("result").annotate(Count("pk"))


@prepared
def _average(player: Player) -> QuerySet[Seat, Any]:
    played_out = _against_people(player).filter(game__ending__in=[Ending.WENT_OUT, Ending.PASSES])
    by_player = played_out.values("player").annotate(average=Avg("score")).order_by("player")
    return by_player.values_list("average", flat=True)


@prepared
def _best_plays(player: Player) -> QuerySet[Move]:
    return _plays(player).order_by("-points", "pk")


@prepared
def _bingos(player: Player) -> QuerySet[Move]:
    return _plays(player).filter(bingo=True)
