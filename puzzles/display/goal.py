"""How far a score has come towards the trophy and the crown."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from puzzles.rules.attempt import Result, State
from puzzles.rules.scoring import TOP_SCORE, TROPHY_SCORE, Award, award_for


@dataclass(frozen=True, slots=True)
class Goal:
    score: int
    caption: str
    trophy: int = TROPHY_SCORE
    crown: int = TOP_SCORE


def goal_of(state: State) -> Goal:
    return Goal(state.score, _caption(state))


def _caption(state: State) -> str:
    if state.result is not Result.PLAYING:
        return ""
    # Translators: these three stand over a narrow bar; about twenty letters each.
    text, mark = {
        Award.ROSETTE: (_("%(points)s to the trophy"), TROPHY_SCORE),
        Award.TROPHY: (_("%(points)s to the crown"), TOP_SCORE),
        Award.CROWN: (_("Win for the crown"), TOP_SCORE),
    }[award_for(state.score)]
    return text % {"points": number_format(mark - state.score, force_grouping=True)}
