"""What letters, words and finished attempts are worth."""

from datetime import date
from enum import StrEnum, auto

# A language with further letters gives their values itself.
_LETTERS_BY_VALUE = {20: "AEIOULNRST", 50: "DGBCMP", 80: "FHVWYK", 120: "JXQZ"}
LETTER_VALUES = {letter: value for value, group in _LETTERS_BY_VALUE.items() for letter in group}

GOLD_BONUS = 50
TROPHY_SCORE = 1000
TOP_SCORE = 1500
MISS_CLEARS_BONUS_FROM = date(2026, 10, 25)


class Medal(StrEnum):
    GOLD = auto()
    SILVER = auto()
    BRONZE = auto()
    DUCK = auto()


class Award(StrEnum):
    ROSETTE = auto()
    TROPHY = auto()
    CROWN = auto()  # the highest celebration, which counts as a trophy too


# The least that a word must score for each medal, best first.
MEDAL_POINTS = {Medal.GOLD: 200, Medal.SILVER: 160, Medal.BRONZE: 120, Medal.DUCK: 0}


def medal_for(points: int) -> Medal:
    return next(medal for medal, least in MEDAL_POINTS.items() if points >= least)


def award_for(winning_score: int) -> Award:
    if winning_score >= TOP_SCORE:
        return Award.CROWN
    return Award.TROPHY if winning_score >= TROPHY_SCORE else Award.ROSETTE


def miss_clears_bonus(puzzle_date: date) -> bool:
    """Whether the first miss sets Bonus Points to 0. If not, using the token does."""
    return puzzle_date >= MISS_CLEARS_BONUS_FROM
