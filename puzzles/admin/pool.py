from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from core.refusals import Refused
from players.http.requests import player_of
from puzzles.admin.pages import warn
from puzzles.curation import pool
from puzzles.models import PoolAnswer
from puzzles.rules.languages import ENGLISH, LANGUAGES
from words.models import LANGUAGES as LANGUAGE_NAMES


class _NewAnswerForm(forms.ModelForm[PoolAnswer]):
    language = forms.ChoiceField(
        label=_("Language"),
        choices={code: LANGUAGE_NAMES[code] for code in LANGUAGES},
        required=False,
    )

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or ENGLISH.code)

    def clean_word(self) -> str:
        word: str = self.cleaned_data["word"]
        if "language" not in self.cleaned_data:
            return word
        try:
            return pool.read_new_answer(LANGUAGES[self.cleaned_data["language"]], word)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class PoolAnswerAdmin(admin.ModelAdmin[PoolAnswer]):
    """It says nothing of when a word is used, since that would give coming answers away."""

    fields = ["language", "word", "in_use", "note"]
    list_display = ["word", "language", "in_use", "note"]
    list_filter = [("language", admin.AllValuesFieldListFilter), "in_use"]
    search_fields = ["word"]
    ordering = ["language", "word"]
    actions = ["retire", "restore"]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[PoolAnswer]]:
        if not obj:
            kwargs["form"] = _NewAnswerForm
        return super().get_form(request, obj, change, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: PoolAnswer | None = None) -> list[str]:
        return ["language", "word"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: PoolAnswer | None = None) -> bool:
        return False  # the next upgrade would put a shipped word back

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """The stock view checks its form in a transaction, so the search for a grid comes first."""
        language = LANGUAGES.get(request.POST.get("language") or ENGLISH.code)
        if language and self.has_add_permission(request):
            with suppress(Refused):
                pool.read_new_answer(language, request.POST.get("word", ""))
        return super().add_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: PoolAnswer, form: Any, change: bool) -> None:
        if "in_use" in form.changed_data if change else obj.in_use:
            warn(request, pool.count_as_tried(player_of(request), [obj], obj.in_use))
        super().save_model(request, obj, form, change)

    @admin.action(description=_("Retire the selected answers"), permissions=["change"])
    def retire(self, request: HttpRequest, answers: QuerySet[PoolAnswer]) -> None:
        count = self._set_use(request, answers, False)
        text = ngettext("%(count)d answer is retired.", "%(count)d answers are retired.", count)
        self.message_user(request, text % {"count": count})

    @admin.action(description=_("Use the selected answers again"), permissions=["change"])
    def restore(self, request: HttpRequest, answers: QuerySet[PoolAnswer]) -> None:
        count = self._set_use(request, answers, True)
        text = ngettext("%(count)d answer is in use.", "%(count)d answers are in use.", count)
        self.message_user(request, text % {"count": count})

    def _set_use(self, request: HttpRequest, answers: QuerySet[PoolAnswer], in_use: bool) -> int:
        chosen = list(answers)
        warn(request, pool.set_use(player_of(request), chosen, in_use))
        return len(chosen)
