from django import forms
from django.utils.translation import gettext_lazy as _

from puzzles.rules.attempt import GRID_SIZE, Do, Step


class StepForm(forms.Form):
    """One step, with the number and grid of the screen on which the player chose it."""

    number = forms.IntegerField(min_value=0)
    grid = forms.CharField(max_length=GRID_SIZE)
    do = forms.ChoiceField(choices=[(do.value, do.value) for do in Do if do is not Do.EXPIRE])
    # Longer than any word, so that the rules get to say what is wrong with a word of six letters.
    text = forms.CharField(required=False, max_length=40)

    unreadable = _("That move could not be read. Nothing was changed, so try again.")

    @property
    def step(self) -> Step:
        do = Do(self.cleaned_data["do"])
        has_text = do in (Do.WORD, Do.COLLECT, Do.GUESS)
        return Step(do, self.cleaned_data["text"].upper() if has_text else "")
