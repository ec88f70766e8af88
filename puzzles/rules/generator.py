"""Draws grids at random until one is fair."""

from collections.abc import Iterable
from datetime import date
from random import Random

from puzzles.rules.attempt import GRID_SIZE, State
from puzzles.rules.fairness import GRID_VOWELS, VOWELS, Lexicon, check_answer, check_grid
from puzzles.rules.scoring import LETTER_VALUES

_CONSONANTS = [letter for letter in sorted(LETTER_VALUES) if letter not in VOWELS]
_DRAWS = 300
_DRAWS_FOR_NEAREST = 60


def generate(day: date, answers: Iterable[str], lexicon: Lexicon, random: Random) -> State | None:
    """A fair puzzle for the first of `answers` that has one, or None."""
    for answer in answers:
        if all(finding.passed for finding in check_answer(answer, lexicon)) and (
            puzzle := _fair_puzzle(day, answer, lexicon, random)
        ):
            return puzzle
    return None


def best_grid(day: date, answer: str, lexicon: Lexicon, random: Random) -> str:
    """A fair grid for any five letters or, failing that, the one drawn that broke fewest rules."""
    if puzzle := _fair_puzzle(day, answer, lexicon, random):
        return puzzle.grid

    def faults(grid: str) -> tuple[int, int]:
        failed = [f for f in check_grid(State(day, grid, answer), lexicon) if not f.passed]
        return sum(finding.refuses for finding in failed), len(failed)

    # Spare copies of the answer's letters are what rescue a word such as AUDIO or QUOTE.
    draws = (_draw(answer, random, spare=n % 3) for n in range(_DRAWS_FOR_NEAREST))
    return min(draws, key=faults)


def _fair_puzzle(day: date, answer: str, lexicon: Lexicon, random: Random) -> State | None:
    if len(set(answer)) < len(answer):
        return None
    for _ in range(_DRAWS):
        puzzle = State(day, _draw(answer, random), answer)
        if all(finding.passed for finding in check_grid(puzzle, lexicon)):
            return puzzle
    return None


def _draw(answer: str, random: Random, spare: int = 0) -> str:
    """The answer's tiles, `spare` extra copies of them, and other letters, in a random order."""
    tiles = [*answer, *random.sample(answer, spare)]
    vowels = [letter for letter in VOWELS if letter not in answer]
    lacking = GRID_VOWELS - len(set(answer) & set(VOWELS))
    tiles += random.sample(vowels, max(lacking, 0))
    consonants = [c for c in _CONSONANTS if c not in answer and (c != "Q" or "U" in tiles)]
    tiles += random.sample(consonants, GRID_SIZE - len(tiles))
    random.shuffle(tiles)
    return "".join(tiles)
