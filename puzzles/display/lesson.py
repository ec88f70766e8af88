"""What the example tells a learner to do next. They are free to do something else."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from puzzles.rules.attempt import Result, State, Token


@dataclass(frozen=True, slots=True)
class Lesson:
    step: int  # of three
    advice: str  # empty where the game's own prompt says it all
    suggestion: str = ""


def lesson_at(state: State, suggestion: str) -> Lesson:
    if state.result is Result.WON:
        text = _("You found %(answer)s! Rare letters score more, and bring the crown closer.")
        return Lesson(3, text % {"answer": state.answer})
    if state.loss or not (state.gold or state.turns_left):
        return Lesson(3, "")
    if state.gold and len(state.needed) > 1:
        return Lesson(
            2, _("Gold letters are in the hidden word. Each word places one, so tap one.")
        )
    if state.gold:
        return Lesson(3, _("There it is. Tap the gold letter to fill the last box."))

    step = 1 if len(state.needed) > 1 else 3
    if state.token is Token.ACTIVE:
        text = _("That word had no gold: a miss. Another would lose, so try %(word)s.")
    elif step == 1:
        text = _("Two letters are still hidden. Tap tiles to spell %(word)s, then submit it.")
    elif state.outlined:
        text = _("The outlined letter is still needed. Use it in a word, such as %(word)s.")
    else:
        text = _("One letter is still hidden. Look for it with a word, such as %(word)s.")
    return Lesson(step, text % {"word": suggestion} if suggestion else "", suggestion)
