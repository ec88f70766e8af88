"""The dictionaries, and whether a word is in them."""

from django import forms
from django.http import HttpRequest
from ninja import Query, Router

from core.api.refusals import check_form
from core.api.shapes import Filters, Reply
from words.forms import WordField
from words.queries.editions import dictionaries
from words.services.verdicts import check_word

router = Router(tags=["Words"])


class Dictionary(Reply):
    code: str
    name: str
    language: str
    """That of its tiles."""
    edition: int
    """The one that a new game gets."""
    words: int


class Dictionaries(Reply):
    dictionaries: list[Dictionary]


class Question(Filters):
    word: str
    dictionary: str = ""
    """A code, or empty for them all."""


class Verdict(Reply):
    dictionary: str
    valid: bool
    spelled: str
    """In the dictionary's tiles, or empty if it could never be played."""
    obstacle: str
    """Why it could never be played."""


class Verdicts(Reply):
    word: str
    verdicts: list[Verdict]


class _CheckForm(forms.Form):
    word = WordField()
    dictionary = forms.ChoiceField(
        choices=lambda: [(one.code, one.name) for one in dictionaries()], required=False
    )


@router.get("/dictionaries", response=Dictionaries, summary="The dictionaries")
def dictionary_list(request: HttpRequest) -> Dictionaries:
    return Dictionaries(
        dictionaries=[
            Dictionary(
                code=one.code,
                name=str(one),
                language=one.language,
                edition=one.current.pk,
                words=one.current.size,
            )
            for one in dictionaries()
            if one.current
        ]
    )


@router.get("/words/check", response=Verdicts, summary="Check a word")
def check(request: HttpRequest, question: Query[Question]) -> Verdicts:
    """By each dictionary's current edition."""
    check_form(form := _CheckForm(dict(question)))
    word = form.cleaned_data["word"]
    asked = [one for one in dictionaries() if question.dictionary in ("", one.code)]
    verdicts = [
        Verdict(
            dictionary=one.dictionary.code, valid=one.valid, spelled=one.word, obstacle=one.obstacle
        )
        for one in check_word(str(request.user.pk), word, asked)
    ]
    return Verdicts(word=word, verdicts=verdicts)
