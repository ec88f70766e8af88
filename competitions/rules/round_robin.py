"""All play all, and who moves first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

MOST_PLAYERS = 12  # in a tournament

Pair = tuple[int, int]  # the one who moves first, then the other


@dataclass(frozen=True)
class Round:
    pairs: Sequence[Pair]
    byes: Sequence[int] = ()


def all_pairs(players: Sequence[int]) -> list[Pair]:
    """Every pair once. Each player moves first in half of their games, give or take one."""
    return [_pair(players, *places) for places in combinations(range(len(players)), 2)]


def rounds(players: Sequence[int]) -> list[Round]:
    """The same pairs, with one game each at a time. In an odd field everyone has one bye."""
    # The circle method: in round r, two places meet if they add up to 2r, modulo an odd number.
    # That leaves place r over, for the last player of an even field.
    circle = len(players) - 1 + len(players) % 2
    schedule = []
    for spare in range(circle):
        places = [((spare + n) % circle, (spare - n) % circle) for n in range(1, circle // 2 + 1)]
        byes = []
        if circle < len(players):
            places.append((spare, circle))
        else:
            byes.append(players[spare])
        schedule.append(Round([_pair(players, *sorted(two)) for two in places], byes))
    return schedule


def _pair(players: Sequence[int], higher: int, lower: int) -> Pair:
    pair = players[higher], players[lower]
    return pair if (higher + lower) % 2 else (pair[1], pair[0])
