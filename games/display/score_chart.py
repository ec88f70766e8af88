"""Where things go in the chart of two scores by turn. games/score_chart.html draws it."""

from collections.abc import Sequence
from dataclasses import dataclass

_LEFT, _RIGHT, _TOP, _BOTTOM = 32, 352, 8, 148
_MOST_RULES = 5


@dataclass(frozen=True)
class ScoreChart:
    """Coordinates are text, which no locale can give a decimal comma."""

    lines: tuple[str, str]  # each an SVG polyline's points
    rules: list[tuple[str, int]]  # y, and the score there
    ticks: list[tuple[str, int]]  # x, and the turn there
    marked: str  # the x of the turn that is shown


def score_chart(scores: Sequence[tuple[int, int]], marked_turn: int) -> ScoreChart:
    """`scores` are both players' after each turn, of which there is at least one."""
    points = [(0, 0), *scores]
    low, high = min(map(min, points)), max(10, *map(max, points))

    def x(turn: int) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * turn / len(scores):.1f}"

    def y(score: int) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * (score - low) / (high - low):.1f}"

    first, second = (
        " ".join(f"{x(turn)},{y(pair[side])}" for turn, pair in enumerate(points))
        for side in (0, 1)
    )
    every = _round_step(len(scores))
    return ScoreChart(
        lines=(first, second),
        rules=[(y(score), score) for score in range(0, high + 1, _round_step(high))],
        ticks=[(x(turn), turn) for turn in range(every, len(points), every)],
        marked=x(marked_turn),
    )


def _round_step(span: int) -> int:
    steps = (int(digit * 10**power) for power in range(9) for digit in (1, 2, 5))
    return next(step for step in steps if span // step <= _MOST_RULES)
