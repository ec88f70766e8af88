"""Lists of the running games that someone may watch."""

from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse

from core.prepared import prepared
from games.display.audience import known_to, watchable_by
from games.display.clock import describe_clock
from games.models import Game, Seat
from games.models.game import GameQuerySet, seated
from players.models import FriendGroup, Membership, Player
from players.rules.faces import Face

_OF_FRIENDS = 6
_MOST = 30


@dataclass(frozen=True, slots=True)
class WatchRow:
    address: str
    faces: tuple[Face, ...]  # by seat, as the scores are
    scores: tuple[int, ...]
    facts: tuple[str, ...]


def rows_of_friends(viewer: Player) -> list[WatchRow]:
    """The latest few of their friends' and clubmates' games against others."""
    return _rows(viewer, _of_friends(viewer))


def rows_of_player(viewer: Player, player: Player) -> list[WatchRow]:
    return _rows(viewer, _of_player(viewer, player))


def rows_in_group(viewer: Player, group: FriendGroup) -> list[WatchRow]:
    """Its members' games. Those that the viewer plays lead to their own seat."""
    return _rows(viewer, _in_group(viewer, group))


@prepared
def _of_friends(viewer: Player) -> GameQuerySet:
    return _running(viewer, known_to(viewer)).exclude(seats__player=viewer)[:_OF_FRIENDS]


@prepared
def _of_player(viewer: Player, player: Player) -> GameQuerySet:
    return _running(viewer, Q(player=player)).exclude(seats__player=viewer)[:_MOST]


@prepared
def _in_group(viewer: Player, group: FriendGroup) -> GameQuerySet:
    members = Membership.objects.filter(group=group).values("player")
    return _running(viewer, Q(player__in=members))[:_MOST]


def _running(viewer: Player, played_by: Q) -> GameQuerySet:
    seats = Seat.objects.filter(played_by, result="")
    games = watchable_by(viewer).filter(pk__in=seats.values("game")).order_by("-moved_at", "-pk")
    return games.with_dictionary().defer("board", "bag", "seed")


def _rows(viewer: Player, games: list[Game]) -> list[WatchRow]:
    return [_row(viewer, game) for game in seated(games)]


def _row(viewer: Player, game: Game) -> WatchRow:
    facts = game.label, str(game.edition.dictionary), describe_clock(game.clock)
    return WatchRow(
        address=reverse("games:game" if game.seat_of(viewer) else "games:watch", args=[game.pk]),
        faces=tuple(seat.player.face for seat in game.pair),
        scores=tuple(seat.score for seat in game.pair),
        facts=tuple(filter(None, facts)),
    )
