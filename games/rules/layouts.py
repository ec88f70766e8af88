"""Where the bonus squares are."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from games.rules.board import CENTRE, SIZE, Square


class Bonus(StrEnum):
    NONE = "."
    DL = "d"
    TL = "t"
    DW = "D"
    TW = "T"

    @property
    def letter_factor(self) -> int:
        return {"d": 2, "t": 3}.get(self, 1)

    @property
    def word_factor(self) -> int:
        return {"D": 2, "T": 3}.get(self, 1)


_BONUSES = frozenset(Bonus)


@dataclass(frozen=True, slots=True)
class Layout:
    """One `Bonus` character for each square, in reading order."""

    squares: str

    def __post_init__(self) -> None:
        if len(self.squares) != SIZE * SIZE or not set(self.squares) <= _BONUSES:
            raise ValueError("A layout is 225 characters, each one of . d t D T")

    @classmethod
    def from_rows(cls, rows: Iterable[str]) -> "Layout":
        return cls("".join(rows))

    def __getitem__(self, square: Square) -> Bonus:
        return Bonus(self.squares[square.number])


_TOP_HALF = (
    "t...T..d..T...t",
    ".d...t...t...d.",
    "..D...d.d...D..",
    "...t...D...t...",
    "T...D.d.d.D...T",
    ".t...t...t...t.",
    "..d.d.....d.d..",
)
STANDARD = Layout.from_rows([*_TOP_HALF, "d..D.......D..d", *reversed(_TOP_HALF)])

RANDOM_COUNTS = {Bonus.DL: 23, Bonus.TL: 18, Bonus.DW: 12, Bonus.TW: 9}


def random_layout(random: Random) -> Layout:
    """A layout with its bonuses anywhere but the centre, each arrangement as likely as another."""
    squares = [bonus for bonus, count in RANDOM_COUNTS.items() for _ in range(count)]
    squares += [Bonus.NONE] * (SIZE * SIZE - 1 - len(squares))
    random.shuffle(squares)
    squares.insert(CENTRE.number, Bonus.NONE)
    return Layout("".join(squares))
