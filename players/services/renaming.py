"""Changing a name. The old one is held, so that nobody can pass for its player."""

from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from core.limits import Limit
from core.refusals import Refused
from players.models import FormerName, Player

ONCE_IN = timedelta(days=30)
HELD_FOR = timedelta(days=90)
_TRIES = Limit("name-tries", 30, 3600)


def is_held(name: str, against: Player | None = None) -> bool:
    """Whether someone other than `against` gave this name up too recently."""
    holds = _within(HELD_FOR).filter(name__iexact=name)
    return (holds.exclude(player=against) if against else holds).exists()


def next_change_at(player: Player) -> datetime | None:
    """When they can change their name again, or None if they can now."""
    latest = _within(ONCE_IN).filter(player=player).order_by("given_up_at").last()
    return latest.given_up_at + ONCE_IN if latest else None


def change_own_name(player: Player, name: str) -> None:
    _TRIES.spend(player.pk)
    with transaction.atomic():
        [player] = Player.objects.locked(player.pk)
        if name != player.username and (moment := next_change_at(player)):
            date = formats.date_format(timezone.localtime(moment), _("j M Y"))
            raise Refused(
                _("You can change your name again on %(date)s."), "renamed_recently", date=date
            )
        rename(player, name)


@transaction.atomic
def rename(player: Player, name: str) -> None:
    if name == player.username:
        return
    try:
        Player.objects.filter(pk=player.pk).update(username=name)
    except IntegrityError:
        raise Refused(_("That name is taken."), "name_taken") from None
    # Only now, as the write has waited for anyone who was giving this name up.
    if is_held(name, against=player):
        raise Refused(_("That name is taken."), "name_taken")
    player.former_names.create(name=player.username, given_up_at=timezone.now())
    player.username = name


def forget_former_names() -> None:
    FormerName.objects.filter(given_up_at__lte=timezone.now() - HELD_FOR).delete()


def _within(period: timedelta) -> QuerySet[FormerName]:
    return FormerName.objects.filter(given_up_at__gt=timezone.now() - period)
