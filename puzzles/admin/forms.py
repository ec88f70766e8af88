from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from core.refusals import Refused
from puzzles.curation.proposals import read_answer, read_grid
from puzzles.curation.spelled_dates import FIRST_DATE, LAST_DATE
from puzzles.rules.languages import Language

_LETTERS = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}


class DayField(forms.DateField):
    """Takes only ISO dates, which is what a browser's picker sends and cannot be misread."""

    widget = forms.DateInput({"type": "date", "min": FIRST_DATE, "max": LAST_DATE}, "%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    default_validators = [MinValueValidator(FIRST_DATE), MaxValueValidator(LAST_DATE)]


class MoveForm(forms.Form):
    date = DayField(label=_("New date"), required=False)


class PuzzleForm(forms.Form):
    date = DayField(label=_("Date"), required=False, help_text=_("Leave it empty for a draft."))
    answer = forms.CharField(label=_("Answer"), max_length=40, widget=forms.TextInput(_LETTERS))
    grid = forms.CharField(
        label=_("Grid"),
        required=False,
        max_length=80,
        widget=forms.TextInput(_LETTERS),
        help_text=_("Sixteen letters, row by row from the top left. Leave it empty to get one."),
    )
    shown_grid = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, language: Language, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.language = language
        for name in ("answer", "grid"):
            self.fields[name].widget.attrs["lang"] = language.code

    def clean_answer(self) -> str:
        try:
            return read_answer(self.language, self.cleaned_data["answer"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "answer" in data and "grid" in data:
            try:
                data["grid"] = read_grid(self.language, data["grid"], data["answer"])
            except Refused as refusal:
                if data["grid"] == data.get("shown_grid"):
                    data["grid"] = ""  # it belongs to the answer that was just typed over
                else:
                    self.add_error("grid", str(refusal))
        return data
