from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from puzzles.admin.forms import clean_answer
from puzzles.curation.verdicts import fault
from puzzles.lexicons import current_standard
from puzzles.models import PoolAnswer
from puzzles.rules.fairness import check_answer
from puzzles.rules.generator import generate
from puzzles.schedule import SECRET_RANDOM


class _PoolAnswerForm(forms.ModelForm[PoolAnswer]):
    def clean_word(self) -> str:
        word = clean_answer(self.cleaned_data["word"])
        lexicon = current_standard().lexicon
        faults = [fault(f.rule) for f in check_answer(word, lexicon) if not f.passed]
        if not faults and not generate(timezone.now().date(), [word], lexicon, SECRET_RANDOM):
            faults = [gettext("No fair grid was found for it.")]
        if faults:
            raise forms.ValidationError(
                [gettext("The generator would never use this word."), *faults]
            )
        return word


class PoolAnswerAdmin(admin.ModelAdmin[PoolAnswer]):
    """It says nothing of when a word is used, since that would give coming answers away."""

    form = _PoolAnswerForm
    list_display = ["word", "in_use", "note"]
    list_filter = ["in_use"]
    search_fields = ["word"]
    ordering = ["word"]
    actions = ["retire", "restore"]

    def get_readonly_fields(self, request: HttpRequest, obj: PoolAnswer | None = None) -> list[str]:
        return ["word"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: PoolAnswer | None = None) -> bool:
        return False  # the next upgrade would put a shipped word back

    @admin.action(description=_("Retire the selected answers"), permissions=["change"])
    def retire(self, request: HttpRequest, answers: QuerySet[PoolAnswer]) -> None:
        count = answers.update(in_use=False)
        text = ngettext("%(count)d answer is retired.", "%(count)d answers are retired.", count)
        self.message_user(request, text % {"count": count})

    @admin.action(description=_("Use the selected answers again"), permissions=["change"])
    def restore(self, request: HttpRequest, answers: QuerySet[PoolAnswer]) -> None:
        count = answers.update(in_use=True)
        text = ngettext("%(count)d answer is in use.", "%(count)d answers are in use.", count)
        self.message_user(request, text % {"count": count})
