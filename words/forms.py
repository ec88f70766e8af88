import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from words.models import WORD_CHARACTERS


class WordField(forms.CharField):
    """One typed word, in upper case and composed form."""

    def __init__(self) -> None:
        attrs = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        super().__init__(
            label=_("Word"), max_length=WORD_CHARACTERS, widget=forms.TextInput(attrs=attrs)
        )

    def to_python(self, value: Any) -> str:
        return unicodedata.normalize("NFC", (super().to_python(value) or "").upper())

    def validate(self, value: str) -> None:
        super().validate(value)
        if not value.isalpha():
            raise forms.ValidationError(_("Type one word, in letters only."))
