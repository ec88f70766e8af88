"""How a try at a position goes. Only its first step counts; the rest is for learning."""

from enum import Enum, StrEnum, auto


class Step(Enum):
    RIGHT = auto()
    WRONG = auto()
    GIVE_UP = auto()


class Outcome(StrEnum):
    OPEN = auto()
    SOLVED = auto()  # with the first play
    MISSED = auto()  # and still looking
    FOUND = auto()  # after a miss
    SHOWN = auto()

    @property
    def is_over(self) -> bool:
        """Whether the answer may be seen."""
        return self not in (Outcome.OPEN, Outcome.MISSED)

    def after(self, step: Step) -> "Outcome":
        if self.is_over:
            return self
        if step is Step.RIGHT:
            return Outcome.SOLVED if self is Outcome.OPEN else Outcome.FOUND
        return Outcome.MISSED if step is Step.WRONG else Outcome.SHOWN
