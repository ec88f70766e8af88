from puzzles.models.attempt import Attempt, AttemptStep
from puzzles.models.puzzle import AnswerSighting, PoolAnswer, Puzzle
from puzzles.models.record import Record
from puzzles.models.tally import Tally

__all__ = ["AnswerSighting", "Attempt", "AttemptStep", "PoolAnswer", "Puzzle", "Record", "Tally"]
