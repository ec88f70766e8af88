"""The bots' strengths."""

from dataclasses import dataclass
from enum import IntEnum


class Level(IntEnum):
    """From the weakest up. The numbers are stored with the bots' accounts, and are no order."""

    BEGINNER = 1
    LEARNER = 5
    CASUAL = 2
    CLUB = 6
    SEASONED = 7
    SHARP = 8
    STRONG = 3
    EXPERT = 4


LADDER = tuple(Level)


@dataclass(frozen=True, slots=True)
class Budget:
    """How much the expert may think about one turn. Counts, so that a turn can be repeated."""

    plays: int  # how many are simulated
    racks: int  # how many racks the last of them meet, unless the work runs out first
    endgame_plays: int  # how many are played out once the bag is empty
    work: int  # in the units of `Generator.work`
    plies: int = 2  # 1 for the reply alone, 2 for the player's next turn too
    guesses: int = 0  # how many sets of kept tiles are tried against the opponent's last play


FULL_BUDGET = Budget(plays=40, racks=1600, endgame_plays=400, work=6_000_000, guesses=800)
