"""The lobby as one player sees it."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.display.clock import days_of_return, describe_clock, time_left
from games.display.invitations import describe_terms
from games.models import Game, Invitation, Pool, Rating, Seat
from games.models.invitation import LIVE
from games.queries import offers
from players.models import FriendGroup, Player
from players.rules.faces import Face

_LAPSE_IS_NEWS_FOR = timedelta(minutes=10)
_MOST_LISTED = 50  # of the live challenges, and as many of the others


@dataclass(frozen=True, slots=True)
class Wish:
    """What a challenge asks for, in words and as the fields of a form."""

    id: int
    live: bool
    clock: str
    others: tuple[str, ...]  # the rest of its terms
    group: str
    fields: dict[str, str]


@dataclass(frozen=True, slots=True)
class Challenge:
    wish: Wish
    face: Face
    rating: int | None  # in the challenge's language and pool
    provisional: bool
    back_on: date | None


@dataclass(frozen=True, slots=True)
class Lobby:
    live: list[Challenge]
    daily: list[Challenge]
    own: list[tuple[Wish, str]]  # each with the time that it has left
    lapsed: Wish | None  # the viewer's last one, if it was live and has just lapsed
    room: int  # for how many more games

    @property
    def waits_live(self) -> bool:
        return any(wish.live for wish, _left in self.own)


def lobby_of(viewer: Player, group: FriendGroup | None = None) -> Lobby:
    """With a `group`, the others' challenges are only those that its members have for it or all."""
    now, related = timezone.now(), ("sender", "dictionary", "group")
    offered = offers.open_to(viewer).select_related(*related)
    if group:
        offered = offered.filter(Q(group=None) | Q(group=group), sender__memberships__group=group)
    live, daily = offered.filter(LIVE)[:_MOST_LISTED], offered.exclude(LIVE)[:_MOST_LISTED]
    rows = challenge_rows([*live, *daily], now)
    own = offers.waiting().filter(sender=viewer).select_related(*related)
    running = Seat.objects.counted().filter(player=viewer).count()
    return Lobby(
        live=[row for row in rows if row.wish.live],
        daily=[row for row in rows if not row.wish.live],
        own=[
            (_wish(one), "" if one.clock.is_live else time_left(one.lapses_at, now)) for one in own
        ],
        lapsed=_just_lapsed(viewer, now),
        room=max(Game.MAX_RUNNING - running, 0),
    )


def challenge_rows(challenges: list[Invitation], now: datetime) -> list[Challenge]:
    makers = {one.sender_id for one in challenges}
    ratings = {
        (one.player_id, one.language, one.pool): one
        for one in Rating.objects.filter(player__in=makers)
    }
    away = days_of_return([one.sender for one in challenges], now)

    def row(one: Invitation) -> Challenge:
        pool = Pool.of_player(one.sender, one.clock)
        rating = ratings.get((one.sender_id, one.dictionary.language, pool))
        return Challenge(
            wish=_wish(one),
            face=one.sender.face,
            rating=rating.points if rating else None,
            provisional=bool(rating and rating.is_provisional),
            back_on=None if one.clock.is_live else away.get(one.sender_id),
        )

    return [row(one) for one in challenges]


def _just_lapsed(viewer: Player, now: datetime) -> Wish | None:
    last = Invitation.objects.challenges().filter(sender=viewer).order_by("pk").last()
    if last and last.clock.is_live and last.has_lapsed:
        return _wish(last) if now - last.lapses_at < _LAPSE_IS_NEWS_FOR else None
    return None


def _wish(challenge: Invitation) -> Wish:
    clock = challenge.clock
    pace = describe_clock(clock)
    return Wish(
        id=challenge.pk,
        live=clock.is_live,
        clock=pace,
        others=tuple(term for term in describe_terms(challenge.terms) if term != pace),
        group=challenge.group.name if challenge.group else "",
        fields={
            "dictionary": challenge.dictionary_id,
            "board": "random" if challenge.random_board else "standard",
            "clock": clock.code,
            "watchers": challenge.watchers,
            "group": str(challenge.group_id or ""),
        },
    )
