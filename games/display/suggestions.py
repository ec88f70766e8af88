"""Whom a player is likely to invite."""

from django.db.models import Max

from games.models import Seat
from players.display.circles import clubmates_of
from players.models import Player
from players.queries.blocks import blocked_ids
from players.queries.friends import friends_of
from players.rules.faces import Face, Kind

_RECENT, _RECENT_FIRST = 20, 4
_MOST = 700
_COLUMNS = ("pk", "username", "declared_bot")


def suggested_opponents(player: Player) -> list[Face]:
    """The last few opponents, then friends, earlier opponents and clubmates. By unique name."""
    barred = blocked_ids(player.pk) | {player.pk}
    seats = Seat.objects.filter(game__seats__player=player, player__in=Player.objects.people())
    theirs = [f"player__{column}" for column in _COLUMNS]
    latest = seats.exclude(player__in=barred).values_list(*theirs).annotate(last=Max("game"))
    recent = [row[:-1] for row in latest.order_by("-last")[:_RECENT]]
    friends = friends_of(player).values_list(*_COLUMNS)
    clubmates = clubmates_of(player).exclude(pk__in=barred).values_list(*_COLUMNS)
    rows = dict.fromkeys([*recent[:_RECENT_FIRST], *friends, *recent, *clubmates[:_MOST]])
    return [
        Face(pk, name, kind=Kind.DECLARED_BOT if is_bot else Kind.PERSON)
        for pk, name, is_bot in rows
    ]
