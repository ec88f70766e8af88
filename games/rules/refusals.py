"""Why the rules refuse an action. The wording is left to the caller, who knows the language."""

from enum import StrEnum, auto


class Reason(StrEnum):
    GAME_OVER = auto()
    NOT_YOUR_TURN = auto()
    NO_TILES = auto()
    NOT_ON_RACK = auto()
    NOT_A_LETTER = auto()  # values: the letter that the tile set lacks
    OFF_BOARD = auto()
    SQUARE_TAKEN = auto()
    NOT_IN_LINE = auto()
    GAP = auto()
    MISSES_CENTRE = auto()
    ONE_TILE_OPENING = auto()
    NOT_CONNECTED = auto()
    UNKNOWN_WORDS = auto()  # values: every word that failed
    BAG_TOO_SMALL = auto()
