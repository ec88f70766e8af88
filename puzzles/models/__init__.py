from puzzles.models.attempt import Attempt, AttemptStep
from puzzles.models.puzzle import AnswerSighting, PoolAnswer, Puzzle
from puzzles.models.record import Record

__all__ = ["AnswerSighting", "Attempt", "AttemptStep", "PoolAnswer", "Puzzle", "Record"]
