"""Streaks, counted on sets of dates held as bits, so that years of play cost one small number."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Dates:
    """A set of dates: bit n stands for n days before `last`."""

    last: date = date.min
    bits: int = 0

    @classmethod
    def of(cls, dates: Iterable[date]) -> "Dates":
        days = set(dates)
        last = max(days, default=date.min)
        return cls(last, sum(1 << (last - day).days for day in days))

    def __contains__(self, day: date) -> bool:
        return bool(self.back_from(day) & 1)

    def __sub__(self, other: "Dates") -> "Dates":
        return Dates(self.last, self.bits & ~other.back_from(self.last))

    def back_from(self, day: date) -> int:
        """The bits with `day` as bit 0. Later dates are left out."""
        shift = (day - self.last).days
        return self.bits << shift if shift >= 0 else self.bits >> -shift


def current_streak(today: date, won: Dates, due: Dates) -> int:
    """The wins since the last date that was due and not won.

    A date is due unless it is excused or can still be won.
    """
    failed = (due - won).back_from(today)
    # With no failure this is -1, which keeps every bit.
    since_failure = (failed & -failed) - 1
    return (won.back_from(today) & since_failure).bit_count()


def best_streak(today: date, won: Dates, due: Dates) -> int:
    wins, failed = won.back_from(today), (due - won).back_from(today)
    best = run = 0
    for day in range(wins.bit_length()):
        run = 0 if failed >> day & 1 else run + (wins >> day & 1)
        best = max(best, run)
    return best
