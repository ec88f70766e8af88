"""Which challenges are on offer to whom."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Game, Invitation, Seat
from games.models.invitation import LIVE, LOBBY, InvitationQuerySet
from games.rules.clocks import NO_TIME
from players.models import Membership, Player
from players.queries.blocks import blocked_ids
from players.queries.groups import groups_of
from players.queries.presence import presences


def waiting() -> InvitationQuerySet:
    """The challenges that have not ended, the longest wait first."""
    return Invitation.objects.challenges().open().order_by("sent_at", "pk")


def on_offer() -> InvitationQuerySet:
    """Those whose makers can begin a game now."""
    maker = OuterRef("sender")
    seats = Seat.objects.counted().filter(player=maker)
    running = seats.values("player").annotate(games=Count("*")).values("games")
    member = Membership.objects.filter(group=OuterRef("group"), player=maker)
    ready = maker_is_here() & ~Exists(live_seats().filter(player=maker))
    return (
        waiting()
        .alias(running=Coalesce(Subquery(running), 0))
        .filter(
            Q(group=None) | Exists(member),
            ~LIVE | ready,
            running__lt=Game.MAX_RUNNING,
        )
    )


def open_to(player: Player) -> InvitationQuerySet:
    return on_offer().filter(meant_for(player)).exclude(sender=player)


def meant_for(player: Player) -> Q:
    """Bots have a lobby of their own, so nobody who asks for a person gets a program."""
    # Read afresh, as they may have declared it since the request began.
    is_a_bot = Subquery(Player.objects.filter(pk=player.pk).values("declared_bot"))
    in_reach = Q(group=None) | Q(group__in=groups_of(player))
    return in_reach & Q(sender__declared_bot=is_a_bot) & ~Q(sender__in=blocked_ids(player.pk))


def maker_is_here() -> Q:
    return Q(sender__in=presences(LOBBY).values("player"))


def live_seats() -> QuerySet[Seat]:
    """Those in live games whose time has not run out, but for games against the computer."""
    return Seat.objects.filter(in_live_match(), result="", game__deadline__gt=timezone.now())


def in_live_match() -> Q:
    """Of a seat: its game is live, and not against the computer."""
    computer = Seat.objects.filter(game=OuterRef("game"), player__bot_level__isnull=False)
    return Q(~Exists(computer), game__turn_length=NO_TIME)
