"""The computer opponents' strengths."""

from dataclasses import dataclass
from enum import IntEnum


class Level(IntEnum):
    BEGINNER = 1
    CASUAL = 2
    STRONG = 3
    EXPERT = 4


@dataclass(frozen=True, slots=True)
class Budget:
    """How much the expert may think about one turn. Counts, so that a turn can be repeated."""

    plays: int  # how many are simulated
    racks: int  # how many racks each of them meets, unless the work runs out first
    endgame_plays: int  # how many are searched once the bag is empty
    work: int  # in the units of `Generator.work`


FULL_BUDGET = Budget(plays=24, racks=400, endgame_plays=300, work=7_000_000)
