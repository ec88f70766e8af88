from django import forms
from django.utils.translation import gettext as _

from puzzles import wording
from puzzles.rules.attempt import GRID_SIZE, Do, Step
from puzzles.rules.refusals import Illegal, Reason


class StepForm(forms.Form):
    """One step, with the number and grid of the screen on which the player chose it."""

    number = forms.IntegerField(min_value=0)
    grid = forms.CharField(max_length=GRID_SIZE)
    do = forms.ChoiceField(choices=[(do.value, do.value) for do in Do if do is not Do.EXPIRE])
    # Longer than any word, so that the rules get to say what is wrong with a word of six letters.
    text = forms.CharField(required=False, max_length=40)

    @property
    def problem(self) -> str:
        """Why the form is not valid, for the player."""
        if self.has_error("text", "max_length"):
            return wording.refusal(Illegal(Reason.TOO_LONG))
        return _("That step could not be read, so nothing was changed. Reload the page.")

    @property
    def step(self) -> Step:
        do = Do(self.cleaned_data["do"])
        has_text = do in (Do.WORD, Do.COLLECT, Do.GUESS)
        return Step(do, self.cleaned_data["text"].upper() if has_text else "")
