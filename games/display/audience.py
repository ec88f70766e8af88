"""Who may watch a game. A game's terms say so, and they never change."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Game, Seat, Watchers
from games.models.game import GameQuerySet
from players.models import Block, Friendship, Membership, Player


def watchable_by(viewer: Player) -> GameQuerySet:
    """The games, running or finished, that `viewer` may watch without their link."""
    known = _seated(Q(player=viewer) | known_to(viewer)) & ~_shuts_out(viewer)
    return Game.objects.filter(
        Q(known, watchers__in=[Watchers.FRIENDS, Watchers.LINK])
        # A competition shows all its games to all who may see it, whoever has blocked whom.
        | Q(watchers=Watchers.GROUP, group__in=_groups_of(viewer))
        | Q(watchers=Watchers.EVERYONE)
    )


def watchable_by_link(viewer: Player | AnonymousUser, token: str) -> GameQuerySet:
    games = Game.objects.filter(watchers=Watchers.LINK, watch_token=token)
    return games.exclude(_shuts_out(viewer)) if isinstance(viewer, Player) else games


def known_to(viewer: Player) -> Q:
    """Picks the seats of `viewer`'s friends, and of everyone in one of their groups."""
    friends = Friendship.objects.filter(player=viewer).values("friend")
    members = Membership.objects.filter(group__in=_groups_of(viewer))
    # One subquery can use the seats' index. For two joined by OR, PostgreSQL reads every seat.
    return Q(player__in=friends.order_by().union(members.order_by().values("player")))


def _groups_of(viewer: Player) -> QuerySet[Membership, Any]:
    return Membership.objects.filter(player=viewer).values("group")


def _shuts_out(viewer: Player) -> Q:
    """Picks the games of anyone who has blocked `viewer` or is blocked by them, but their own."""
    blocked = Q(player__in=Block.objects.filter(player=viewer).values("blocked"))
    blocking = Q(player__in=Block.objects.filter(blocked=viewer).values("player"))
    return _seated(blocked | blocking) & ~_seated(Q(player=viewer))


def _seated(someone: Q) -> Q:
    return Q(Exists(Seat.objects.filter(someone, game=OuterRef("pk"))))
