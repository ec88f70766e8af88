"""A player's latest scores, as bars for an SVG picture."""

from dataclasses import dataclass
from datetime import date

from puzzles.models.attempt import AttemptQuerySet
from puzzles.rules.scoring import TOP_SCORE, TROPHY_SCORE, Award, award_for

_BARS = 30
_LEFT, _RIGHT, _TOP, _BASE = 38, 338, 6, 126  # within the picture's 340 by 146
_FEWEST_SLOTS = 10  # keeps a first score from filling the picture


@dataclass(frozen=True, slots=True)
class Bar:
    date: date
    score: int
    award: Award | None  # none for a loss
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Chart:
    bars: list[Bar]
    levels: list[tuple[int, int]]  # a score and its y


def chart_of(ended: AttemptQuerySet) -> Chart:
    latest = ended.order_by("-date")[:_BARS]
    scores = sorted(latest.values_list("date", "score"))
    ceiling = max([TOP_SCORE, *(score for _day, score in scores)])
    slot = (_RIGHT - _LEFT) // max(len(scores), _FEWEST_SLOTS)

    def y_of(score: int) -> int:
        return _BASE - round(score / ceiling * (_BASE - _TOP))

    bars = []
    for index, (day, score) in enumerate(scores):
        y = min(y_of(score), _BASE - 3)  # a loss shows as a stub
        award = award_for(score) if score else None
        bars.append(Bar(day, score, award, _LEFT + index * slot, y, slot * 3 // 4, _BASE - y))
    return Chart(bars, [(score, y_of(score)) for score in (0, TROPHY_SCORE, TOP_SCORE)])
