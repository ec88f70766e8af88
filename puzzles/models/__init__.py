from puzzles.models.attempt import Attempt, AttemptStep
from puzzles.models.puzzle import AnswerSighting, Puzzle
from puzzles.models.record import Record

__all__ = ["AnswerSighting", "Attempt", "AttemptStep", "Puzzle", "Record"]
