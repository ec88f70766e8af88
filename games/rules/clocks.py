"""How much time a turn has, and when it runs out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

# From when to when a clock stands still. Pauses may overlap, and come in any order.
Pause = tuple[datetime, datetime]

NO_TIME = timedelta()
LONGEST_WARNING = timedelta(hours=12)
COUNTDOWN = timedelta(seconds=5)
MOST_GIFTS = 14  # in one turn

_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


@dataclass(frozen=True, slots=True)
class TimeControl:
    """A clock for each turn has only an allowance, and a live one has none."""

    allowance: timedelta = NO_TIME  # for each turn; what is not used is lost
    bank: timedelta = NO_TIME  # for the whole game; it pays for time beyond the allowance
    increment: timedelta = NO_TIME  # added to the bank for each turn taken

    @property
    def is_live(self) -> bool:
        return not self.allowance

    @property
    def code(self) -> str:
        """As forms send it: "72h", "24h+5d" or "5+10"."""
        if self.is_live:
            return f"{self.bank // _MINUTE}+{self.increment.seconds}"
        return "+".join(
            f"{time.days}d" if time > 3 * _DAY else f"{time // _HOUR}h"
            for time in (self.allowance, self.bank)
            if time
        )

    @property
    def gift(self) -> timedelta:
        """What a player can give their opponent at a time."""
        return _MINUTE if self.is_live else _DAY

    def time_for_turn(self, bank: timedelta) -> timedelta:
        """All that a player has for one turn, with `bank` left."""
        return self.allowance + bank

    def bank_after(self, bank: timedelta, unused: timedelta) -> timedelta:
        """The bank after a turn that began with `bank` and ended with `unused` to spare."""
        return unused + self.increment if self.is_live else min(bank, unused)

    def warning(self, bank: timedelta) -> timedelta:
        """How long before its deadline a turn that began with `bank` is urgent."""
        if self.is_live:
            return min(self.bank / 10, _MINUTE)
        return min(self.time_for_turn(bank) / 2, LONGEST_WARNING)


DEFAULT_CLOCK = TimeControl(72 * _HOUR)
CLOCKS = {
    clock.code: clock
    for clock in (
        TimeControl(24 * _HOUR),
        DEFAULT_CLOCK,
        TimeControl(7 * _DAY),
        TimeControl(8 * _HOUR, bank=48 * _HOUR),
        TimeControl(24 * _HOUR, bank=5 * _DAY),
        TimeControl(bank=5 * _MINUTE, increment=timedelta(seconds=10)),
        TimeControl(bank=10 * _MINUTE, increment=timedelta(seconds=10)),
        TimeControl(bank=20 * _MINUTE),
    )
}


def runs_out(start: datetime, time: timedelta, pauses: Iterable[Pause]) -> datetime:
    """When a clock that has `time` at `start` reaches nothing. A later pause does not save it."""
    deadline = start + time
    for began, ended in _merged(pauses, start):
        if began < deadline:
            deadline += ended - began
    return deadline


def time_run(start: datetime, end: datetime, pauses: Iterable[Pause]) -> timedelta:
    """For how long a clock ran between `start` and `end`."""
    stood = (min(ended, end) - began for began, ended in _merged(pauses, start) if began < end)
    return max(end - start - sum(stood, NO_TIME), NO_TIME)


def _merged(pauses: Iterable[Pause], start: datetime) -> Iterator[Pause]:
    """The paused time after `start`, in order, with each moment in it once."""
    for began, ended in sorted(pauses):
        if ended > start:
            yield max(began, start), ended
            start = ended
