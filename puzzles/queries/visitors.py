"""Who is at the screen: a player, or a guest known by a token in their session."""

import math
from dataclasses import dataclass, replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.db.models import Max, Q

from core.prepared import prepared
from players.models import Player
from puzzles.models import Attempt
from puzzles.models.attempt import AttemptQuerySet
from puzzles.rules.attempt import Result
from puzzles.rules.days import end_of
from puzzles.rules.languages import Language

_UTC = ZoneInfo("UTC")


@dataclass(frozen=True, slots=True)
class Visitor:
    player: Player | None
    guest: str = ""  # empty until the browser has been given a form
    guest_zone: ZoneInfo = _UTC
    last_begun: date | None = None  # a guest's latest puzzle
    address: str = ""  # where a guest's requests come from

    @property
    def zone(self) -> ZoneInfo:
        return self.player.zone if self.player else self.guest_zone

    @property
    def attempts(self) -> AttemptQuerySet:
        if not self.player and not self.guest:
            return Attempt.objects.none()
        return attempts_of(*self.whose)

    @property
    def whose(self) -> tuple[Player | None, str | None]:
        """The arguments of `attempts_of`."""
        return (self.player, None) if self.player else (None, self.guest or None)

    def attempt_on(self, language: Language, day: date) -> Attempt | None:
        """With its puzzle."""
        return _on_day.first(*self.whose, language, day) if any(self.whose) else None

    def open_before(self, language: Language, day: date) -> list[Attempt]:
        """The earliest first."""
        return _open_before(*self.whose, language, day) if any(self.whose) else []

    def has_a_result(self) -> bool:
        return any(self.whose) and _with_result.exists(*self.whose)

    @property
    def sender(self) -> str:
        """Whom a rate limit counts against."""
        return str(self.player.pk) if self.player else self.address

    def ended(self, language: Language, now: datetime) -> AttemptQuerySet:
        """Those that count in statistics, with any whose time is up but not yet stored as lost."""
        counted = self.attempts.of(language).filter(counts=True)
        late = counted.open().filter(expires_at__lte=now)
        overdue = [attempt.pk for attempt in late if attempt.has_run_out(now)]
        return counted.filter(~Q(result=Result.PLAYING) | Q(pk__in=overdue))

    def today(self, now: datetime) -> date:
        """Their date, which a move west does not take back past a puzzle that they have begun."""
        if self.player:
            return self.player.today(now)
        return max(now.astimezone(self.zone).date(), self.last_begun or date.min)

    def seconds_to_next_puzzle(self, now: datetime) -> int:
        return math.ceil((end_of(self.today(now), self.zone) - now).total_seconds())


def attempts_of(player: Player | None, guest: str | None) -> AttemptQuerySet:
    if player is not None:
        return Attempt.objects.standing().filter(player=player)
    return Attempt.objects.filter(player=None, guest=guest)


@prepared
def _on_day(
    player: Player | None, guest: str | None, language: Language, day: date
) -> AttemptQuerySet:
    return attempts_of(player, guest).of(language).filter(date=day).select_related("puzzle")


@prepared
def _open_before(
    player: Player | None, guest: str | None, language: Language, day: date
) -> AttemptQuerySet:
    return attempts_of(player, guest).of(language).open().filter(date__lt=day).order_by("date")


@prepared
def _with_result(player: Player | None, guest: str | None) -> AttemptQuerySet:
    return attempts_of(player, guest).exclude(result=Result.PLAYING)


def guest_with(token: str, zone: ZoneInfo) -> Visitor:
    guest = Visitor(None, token, zone)
    return replace(guest, last_begun=guest.attempts.aggregate(last=Max("date"))["last"])
