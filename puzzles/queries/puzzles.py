"""Which puzzle a date has."""

from datetime import date

from core.prepared import prepared
from puzzles.models.puzzle import Puzzle, PuzzleQuerySet
from puzzles.rules.languages import Language


@prepared
def playable_on(language: Language, day: date) -> PuzzleQuerySet:
    return Puzzle.objects.of(language).playable().filter(date=day)
