"""Why the rules refuse a step. The wording is left to the caller, who knows the language."""

from enum import StrEnum, auto


class Reason(StrEnum):
    FINISHED = auto()
    LOST = auto()  # the player has yet to choose between playing on and revealing
    NOT_LOST = auto()
    ALREADY_PLAYING_ON = auto()
    GOLD_PENDING = auto()
    NO_TURNS = auto()
    EMPTY = auto()
    TOO_LONG = auto()
    NO_TILE = auto()  # value: the letter with no active tile
    TILE_REUSED = auto()  # value: the letter
    REPEATED = auto()  # value: the word
    UNKNOWN_WORD = auto()  # value: the word
    NOT_GOLD = auto()
    TOKEN_LOCKED = auto()
    TOKEN_GONE = auto()
