"""Where things go in the chart of points lost a turn. training/insight_chart.html draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 350, 8, 132
_MOST_DOTS = 40
_MOST_RULES = 4
_SMOOTHED_OVER = 5  # dots


@dataclass(frozen=True)
class LossChart:
    """Coordinates are text, which no locale can give a decimal comma."""

    dots: list[tuple[str, str]]
    trend: str  # an SVG polyline's points
    rules: list[tuple[str, int]]  # y, and the loss there
    games_a_dot: int
    first: float  # the loss at the first dot
    last: float


def loss_chart(games: Sequence[tuple[int, int]]) -> LossChart:
    """`games` are two or more pairs of points lost and turns, the oldest first."""
    size = ceil(len(games) / _MOST_DOTS)
    # Counted from the newest, so that only the oldest dot may stand for fewer games.
    ends = range(len(games), 0, -size)[::-1]
    losses = [loss(games[max(0, end - size) : end]) for end in ends]
    trend = [loss(games[max(0, end - size * _SMOOTHED_OVER) : end]) for end in ends]
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = int(next(it for it in steps if max(losses) <= it * _MOST_RULES))
    high = step * max(1, ceil(max(losses) / step))

    def x(index: int) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * index / (len(losses) - 1):.1f}"

    def y(lost: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * lost / high:.1f}"

    return LossChart(
        dots=[(x(index), y(lost)) for index, lost in enumerate(losses)],
        trend=" ".join(f"{x(index)},{y(lost)}" for index, lost in enumerate(trend)),
        rules=[(y(lost), lost) for lost in range(0, high + 1, step)],
        games_a_dot=size,
        first=losses[0],
        last=losses[-1],
    )


def loss(games: Sequence[tuple[int, int]]) -> float:
    """Points lost a turn, over pairs of points lost and turns."""
    return sum(lost for lost, _ in games) / sum(turns for _, turns in games)
