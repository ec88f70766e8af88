from training.models.exercise import Exercise, Solver, Try
from training.models.insight import Insight
from training.models.mistake import Mistake
from training.models.posed import Posed

__all__ = ["Exercise", "Insight", "Mistake", "Posed", "Solver", "Try"]
