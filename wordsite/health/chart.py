"""Where the bars go in a chart of one count by day. admin/day_chart.html draws it."""

from dataclasses import dataclass
from datetime import date

_LEFT, _RIGHT, _TOP, _BASE = 44, 344, 8, 108  # within the picture's 344 by 128


@dataclass(frozen=True)
class Bar:
    day: date
    count: int
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class DayChart:
    title: str
    bars: list[Bar]
    levels: list[tuple[int, int]]  # a count and its y
    today: int
    most: int


def day_chart(title: str, counts: dict[date, int]) -> DayChart:
    most = max(counts.values())
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 3, 5))
    step: int = next(it for it in steps if most <= 2 * it)
    slot = (_RIGHT - _LEFT) // len(counts)

    def height(count: int) -> int:
        return max(round(count / (2 * step) * (_BASE - _TOP)), min(count, 1))

    bars = [
        Bar(day, count, _LEFT + index * slot, _BASE - height(count), slot * 3 // 4, height(count))
        for index, (day, count) in enumerate(counts.items())
    ]
    levels = [(count, _BASE - height(count)) for count in (0, step, 2 * step)]
    return DayChart(title, bars, levels, bars[-1].count, most)
