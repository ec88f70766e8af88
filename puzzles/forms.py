from django import forms
from django.utils.translation import gettext as _

from core.refusals import Illegal, Refused
from puzzles.refusals import IllegalStep
from puzzles.rules.attempt import GRID_SIZE, Do, Step
from puzzles.rules.languages import Language
from puzzles.rules.refusals import Reason


class StepForm(forms.Form):
    """One step, with the number and grid of the screen on which the player chose it."""

    number = forms.IntegerField(min_value=0)
    grid = forms.CharField(max_length=GRID_SIZE)
    do = forms.ChoiceField(choices=[(do.value, do.value) for do in Do if do is not Do.EXPIRE])
    # Longer than any word, so that the rules get to say what is wrong with a word of six letters.
    text = forms.CharField(required=False, max_length=40)

    def step(self, language: Language) -> Step:
        """The step that was sent. Raises `Refused` if the form is not valid."""
        if self.has_error("text", "max_length"):
            raise IllegalStep(Illegal(Reason.TOO_LONG))
        if not self.is_valid():
            wording = _("That step could not be read, so nothing was changed. Reload the page.")
            raise Refused(wording, "unreadable_step")
        do = Do(self.cleaned_data["do"])
        has_text = do in (Do.WORD, Do.COLLECT, Do.GUESS)
        text = self.cleaned_data["text"].upper() if has_text else ""
        return Step(do, language.spell(text) or text)
