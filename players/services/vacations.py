"""Booking vacations, and ending them."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.limits import Limit
from core.refusals import Refused
from players.models import Player, Vacation
from players.queries.vacations import days_left, days_taken, last_bookable_day
from players.services.changes import bump
from players.services.suspension import check_active

_DAY = timedelta(days=1)
_CHANGES = Limit("vacations", 30, 3600)

# Both come in one transaction. Games are locked before players, so `changing` is sent first, with
# `player`, for the apps above to lock what has a clock. `changed` is sent with `player` and `now`.
changing = Signal()
changed = Signal()


def book(player: Player, first_day: date, last_day: date) -> Vacation:
    """Take those days and the days between. One that begins today begins now."""
    _CHANGES.spend(player.pk)
    with transaction.atomic():
        player, now = _lock(player)
        _check_dates(first_day, last_day, player.today(now))
        coming = list(player.vacations.filter(ended__gt=now))
        for other in coming:
            if (other.first_day, other.last_day) == (first_day, last_day):
                return other
        vacation = Vacation(
            player=player,
            first_day=first_day,
            last_day=last_day,
            time_zone=player.zone.key,
            began=now if first_day == player.today(now) else _start_of(first_day, player.zone),
            ended=_start_of(last_day + _DAY, player.zone),
        )
        _fit_between(vacation, coming)
        _check_allowance(player, vacation)
        vacation.save()
        _tell(player, now)
    return vacation


def end(player: Player, vacation_id: int) -> None:
    """End it now, or cancel it if it has not begun. The days not begun are given back."""
    _CHANGES.spend(player.pk)
    with transaction.atomic():
        player, now = _lock(player)
        if not (vacation := player.vacations.filter(pk=vacation_id, ended__gt=now).first()):
            raise Refused(_("That vacation is already over or cancelled."), "vacation_over")
        if now < vacation.began:
            vacation.delete()
        else:
            today = now.astimezone(ZoneInfo(vacation.time_zone)).date()
            vacation.last_day, vacation.ended = max(vacation.first_day, today), now
            vacation.save()
        _tell(player, now)


def _lock(player: Player) -> tuple[Player, datetime]:
    changing.send(Vacation, player=player)
    [player] = Player.objects.locked(player.pk)
    check_active(player)
    return player, timezone.now()


def _tell(player: Player, now: datetime) -> None:
    changed.send(Vacation, player=player, now=now)
    bump(player.pk)


def _check_dates(first_day: date, last_day: date, today: date) -> None:
    if first_day < today:
        wording = _("A vacation cannot begin in the past. For you, today is %(today)s.")
        raise Refused(wording, "vacation_in_the_past", today=date_format(today))
    if last_day < first_day:
        raise Refused(_("The last day cannot come before the first."), "vacation_backwards")
    if last_day > (latest := last_bookable_day(today)):
        wording = _("You can book up to %(latest)s.")
        raise Refused(wording, "vacation_too_far_ahead", latest=date_format(latest))


def _fit_between(vacation: Vacation, others: list[Vacation]) -> None:
    """Neighbouring days that were booked in different time zones can share some hours."""
    for other in others:
        if other.last_day < vacation.first_day:
            vacation.began = max(vacation.began, other.ended)
        else:
            vacation.ended = min(vacation.ended, other.began)
        if vacation.began >= vacation.ended or set(vacation.days) & set(other.days):
            raise Refused(
                _("That overlaps your vacation from %(first)s to %(last)s."),
                "vacation_overlaps",
                first=date_format(other.first_day),
                last=date_format(other.last_day),
            )


def _check_allowance(player: Player, vacation: Vacation) -> None:
    # A day on which they have already ended a vacation is paid for.
    needed = Counter(day.year for day in set(vacation.days) - days_taken(player))
    for year, days in sorted(needed.items()):
        if days > (left := days_left(player, year)):
            wording = ngettext(
                "That takes %(days)d day in %(year)d, and you have %(left)d left.",
                "That takes %(days)d days in %(year)d, and you have %(left)d left.",
                days,
            )
            raise Refused(wording, "vacation_beyond_allowance", days=days, year=year, left=left)


def _start_of(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time.min, zone).astimezone(UTC)
