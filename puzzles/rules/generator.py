"""Draws grids at random until one is fair."""

from collections.abc import Iterable
from datetime import date
from random import Random

from puzzles.rules.attempt import GRID_SIZE, State
from puzzles.rules.fairness import (
    GRID_VOWELS,
    Finding,
    Lexicon,
    Rule,
    check_answer,
    check_grid,
    check_scores,
    check_tiles,
)
from puzzles.rules.languages import Language

_DRAWS = 300
_CHANGES = 300


def generate(day: date, answers: Iterable[str], lexicon: Lexicon, random: Random) -> State | None:
    """A fair puzzle for the first of `answers` that has one, or None."""
    for answer in answers:
        if all(finding.passed for finding in check_answer(answer, lexicon)) and (
            puzzle := _fair_puzzle(day, answer, lexicon, random)
        ):
            return puzzle
    return None


def best_grid(day: date, answer: str, lexicon: Lexicon, random: Random) -> str:
    """A fair grid for any five letters or, failing that, the least unfair that was found.

    Words such as AUDIO and QUOTE need a second copy of some tile, and just the right neighbours.
    Random draws seldom hit on those, so this changes one tile at a time and keeps what helps.
    """
    if puzzle := _fair_puzzle(day, answer, lexicon, random):
        return puzzle.grid

    def unfairness(tiles: list[str]) -> float:
        puzzle = State(lexicon.language, day, "".join(tiles), answer)
        if penalty := sum(map(_penalty, check_tiles(puzzle, lexicon))):
            return 2 + penalty  # solving is slow, and can wait until all else is right
        return sum(map(_penalty, check_scores(puzzle, lexicon)))

    tiles = _draw(lexicon.language, answer, random)
    least = unfairness(tiles)
    letters = _drawable(lexicon.language)
    for _ in range(_CHANGES):
        if not least:
            break
        changed = tiles.copy()
        changed[random.randrange(len(answer), GRID_SIZE)] = random.choice(
            random.choice((answer, letters, letters))
        )
        if (penalty := unfairness(changed)) < least:
            tiles, least = changed, penalty
    return _shuffled(tiles, random)


def _penalty(finding: Finding) -> float:
    """Nothing for a rule that no such grid can meet; otherwise the further off, the more."""
    if finding.passed or finding.rule is Rule.DISTINCT_TILES:
        return 0
    shortfall = 0 if finding.found is None else 1 - finding.found / finding.least
    return (1 + shortfall) * (100 if finding.refuses else 1)


def _fair_puzzle(day: date, answer: str, lexicon: Lexicon, random: Random) -> State | None:
    if len(set(answer)) < len(answer):
        return None
    for _ in range(_DRAWS):
        puzzle = State(
            lexicon.language,
            day,
            _shuffled(_draw(lexicon.language, answer, random), random),
            answer,
        )
        if all(finding.passed for finding in check_grid(puzzle, lexicon)):
            return puzzle
    return None


def _drawable(language: Language) -> str:
    return "".join(letter for letter in language.letters if letter not in language.never_drawn)


def _draw(language: Language, answer: str, random: Random) -> list[str]:
    """The answer's tiles, then other letters that bring the vowels to four."""
    others = [letter for letter in _drawable(language) if letter not in answer]
    vowels = [letter for letter in others if letter in language.vowels]
    lacking = GRID_VOWELS - sum(letter in language.vowels for letter in answer)
    tiles = [*answer, *random.sample(vowels, max(lacking, 0))]
    consonants = [c for c in others if c not in vowels and (c != "Q" or "U" in tiles)]
    return tiles + random.sample(consonants, GRID_SIZE - len(tiles))


def _shuffled(tiles: list[str], random: Random) -> str:
    return "".join(random.sample(tiles, len(tiles)))
