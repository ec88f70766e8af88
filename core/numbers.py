"""Figures as a reader expects them."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

_Score = TypeVar("_Score", int, tuple[int, ...])


def rounded(figure: float) -> int:
    """The whole number that a reader expects: 742.5 is 743, where `round` picks the even one."""
    return int(Decimal(figure).to_integral_value(ROUND_HALF_UP))


def signed(points: int) -> str:
    """
    >>> signed(-38), signed(0), signed(57)
    ('−38', '0', '+57')
    """
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


def shared_ranks(scores: Iterable[_Score]) -> dict[_Score, int]:
    """Each score's rank, the highest first. Equal ones share theirs: 1, 2, 2, 4."""
    ranks: dict[_Score, int] = {}
    for place, score in enumerate(sorted(scores, reverse=True), 1):
        ranks.setdefault(score, place)
    return ranks
