"""Who is at the screen: a player, or a guest known by a token in their session."""

import math
import secrets
from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.http import HttpRequest

from players.models import Player
from players.time_zones import zone_of
from puzzles.models import Attempt
from puzzles.models.attempt import AttemptQuerySet
from puzzles.rules.days import end_of

# Signing in changes the session's key but keeps its data.
GUEST_KEY = "wordif_guest"
_UTC = ZoneInfo("UTC")


@dataclass(frozen=True, slots=True)
class Visitor:
    player: Player | None
    guest: str = ""  # empty until a guest sends their first step
    guest_zone: ZoneInfo = _UTC

    @property
    def zone(self) -> ZoneInfo:
        return self.player.zone if self.player else self.guest_zone

    @property
    def attempts(self) -> AttemptQuerySet:
        if self.player:
            return Attempt.objects.filter(player=self.player)
        if self.guest:
            return Attempt.objects.filter(player=None, guest=self.guest)
        return Attempt.objects.none()

    def today(self, now: datetime) -> date:
        return self.player.today(now) if self.player else now.astimezone(self.zone).date()

    def end_of(self, day: date) -> datetime:
        return end_of(day, self.zone)

    def seconds_to_next_puzzle(self, now: datetime) -> int:
        return math.ceil((self.end_of(self.today(now)) - now).total_seconds())


def visitor_of(request: HttpRequest, *, remember: bool = False) -> Visitor:
    """With `remember`, a new guest gets a token. Without it, looking leaves no session behind."""
    if request.user.is_authenticated:
        return Visitor(request.user)
    if remember:
        request.session.setdefault(GUEST_KEY, secrets.token_hex(16))
    return Visitor(None, request.session.get(GUEST_KEY, ""), zone_of(request))
