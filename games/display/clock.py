"""Clocks as anyone may see them, and in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum, auto

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import ClockState, Game, Seat
from games.queries.deadlines import time_to_spare
from games.rules.clocks import NO_TIME, TimeControl
from players.models import Player
from players.queries import presence, vacations

_MS, _MINUTE, _HOUR = timedelta(milliseconds=1), timedelta(minutes=1), timedelta(hours=1)
# Up to the default turn's length, hours say more than days.
_MOST_HOURS = 72


class Halt(StrEnum):
    """Why nobody's clock runs."""

    WAITING = auto()
    COUNTDOWN = auto()
    VACATION = auto()
    BOT = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Timer:
    """What a page needs to tick. Moments are by the server's clock, in milliseconds since 1970."""

    left_ms: int  # which it shows until that is more than the time to `ends_ms`
    ends_ms: int | None  # None while it stands still
    now_ms: int
    low_ms: int = 0

    @property
    def face(self) -> str:
        return minutes_and_seconds(self.left_ms)


@dataclass(frozen=True, slots=True)
class ClockView:
    live: bool
    running: int | None  # the seat whose clock runs
    halt: Halt | None  # or why none does
    deadline: datetime | None
    left: str  # until the deadline, in words; empty if live
    urgent: bool
    gifts: int
    wait: Timer | None  # for the players to come, or for the countdown
    timers: tuple[Timer | None, ...]  # for each seat of a live game
    banks: tuple[str, ...]  # for each seat of a bank game, in words
    back_on: tuple[date | None, ...]  # for each seat that is on vacation
    present: tuple[bool | None, ...]  # for each person in a running live game

    @property
    def version(self) -> tuple[object, ...]:
        """All that a page cannot work out by ticking."""
        return self.halt, self.deadline, self.left, self.banks, self.back_on, self.present


def clock_view(game: Game, now: datetime) -> ClockView:
    """`game` has had its outages credited."""
    live, deadline = game.clock.is_live, game.deadline
    pausing = game.allows_vacation and not game.is_over
    away = days_of_return([seat.player for seat in game.pair], now) if pausing else {}
    here = presence.present_at(game.topic) if live and not game.is_over else None
    halt = _halt(game, now, game.mover.player_id in away)
    until = {Halt.WAITING: deadline, Halt.COUNTDOWN: game.counted_from}.get(halt) if halt else None
    return ClockView(
        live=live,
        running=None if halt else game.to_move,
        halt=halt,
        deadline=deadline,
        left=time_left(deadline, now) if deadline and not live else "",
        urgent=is_urgent(game, now),
        gifts=game.gifts,
        wait=_timer(until - now, until, now) if until else None,
        timers=tuple(_timer_of(seat, now) for seat in game.pair),
        banks=tuple(_bank_of(seat, now) for seat in game.pair),
        back_on=tuple(away.get(seat.player_id) for seat in game.pair),
        present=tuple(
            None if here is None or seat.player.is_bot else seat.player_id in here
            for seat in game.pair
        ),
    )


def days_of_return(players: Sequence[Player], now: datetime) -> dict[int, date]:
    """For those who are on vacation, the day that they are back, in their own time zone."""
    until = vacations.away_until({player.pk for player in players}, now) if players else {}
    return {one.pk: until[one.pk].astimezone(one.zone).date() for one in players if one.pk in until}


def is_urgent(game: Game, now: datetime) -> bool:
    running = game.clock_state == ClockState.RUNNING
    return bool(running and game.deadline and game.deadline - now < game.warning)


def _halt(game: Game, now: datetime, away: bool) -> Halt | None:
    if game.clock_state != ClockState.RUNNING:
        return Halt(game.clock_state)
    if game.clock.is_live and now < game.counted_from:
        return Halt.COUNTDOWN
    return Halt.VACATION if away else None


def _timer_of(seat: Seat, now: datetime) -> Timer | None:
    game = seat.game
    if not game.clock.is_live or seat.player.is_bot:
        return None
    low = game.clock.warning(seat.bank)
    if game.deadline and game.clock_state == ClockState.RUNNING and seat.is_to_move:
        return _timer(game.deadline - max(now, game.counted_from), game.deadline, now, low)
    return _timer(seat.bank, None, now, low)


def _timer(
    left: timedelta, ends: datetime | None, now: datetime, low: timedelta = NO_TIME
) -> Timer:
    ends_ms = epoch_ms(ends) if ends else None
    return Timer(max(left, NO_TIME) // _MS, ends_ms, epoch_ms(now), low // _MS)


def _bank_of(seat: Seat, now: datetime) -> str:
    game, bank = seat.game, seat.bank
    if game.clock.is_live or not game.bank or seat.player.is_bot:
        return ""
    if game.deadline and seat.is_to_move:
        bank = min(bank, time_to_spare(game, now))
    return _("Bank %(hours)d h") % {"hours": bank // _HOUR}


def epoch_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def minutes_and_seconds(ms: int) -> str:
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


def name_clock(clock: TimeControl) -> str:
    """In as few words as tell it from the others."""
    if clock.is_live:
        return f"{clock.bank // _MINUTE} + {clock.increment.seconds}"
    return " + ".join(_length(time) for time in (clock.allowance, clock.bank) if time)


def describe_clock(clock: TimeControl) -> str:
    if clock.is_live:
        return _("Live, %(clock)s") % {"clock": name_clock(clock)}
    if clock.bank:
        times = {"time": _length(clock.allowance), "bank": _length(clock.bank)}
        return _("%(time)s a turn and a bank of %(bank)s") % times
    return _("%(time)s a turn") % {"time": name_clock(clock)}


def _length(time: timedelta) -> str:
    hours = time // _HOUR
    if hours > _MOST_HOURS and not hours % 24:
        return ngettext("%(count)d day", "%(count)d days", time.days) % {"count": time.days}
    return ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours}


def time_left(deadline: datetime, now: datetime) -> str:
    """Rounded down, so that nobody is promised time that they do not have."""
    minutes = max(0, int((deadline - now).total_seconds()) // 60)
    hours = minutes // 60
    if hours > _MOST_HOURS:
        days = hours // 24
        return ngettext("%(count)d day left", "%(count)d days left", days) % {"count": days}
    if hours > 1:
        return ngettext("%(count)d hour left", "%(count)d hours left", hours) % {"count": hours}
    text = ngettext("%(count)d minute left", "%(count)d minutes left", minutes)
    return text % {"count": minutes}
