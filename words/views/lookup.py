"""The word checker, a word's meaning, and the lists of two-letter words."""

from contextlib import suppress
from itertools import groupby
from typing import Any

from allauth.core.internal.ratelimit import get_ip
from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from words.forms import WordField
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.definitions import meanings
from words.models import Edition, Proposal
from words.queries.editions import dictionaries, graph_of
from words.services.verdicts import check_word
from words.views.own_dictionary import own_dictionary, remember_choice

_PROPOSALS_SHOWN = 10


class _CheckForm(forms.Form):
    word = WordField()


class _DefineForm(_CheckForm):
    edition = forms.ModelChoiceField(Edition.objects.select_related("dictionary"), required=False)


@require_safe
def check(request: HttpRequest) -> HttpResponse:
    form = _CheckForm(request.GET if request.GET.get("word") else None)
    choices = dictionaries()
    chosen = next((each for each in choices if each.code == request.GET.get("dictionary")), None)
    own = chosen or own_dictionary(request, choices)
    context: dict[str, Any] = {"form": form, "dictionaries": choices, "own": own}
    if form.is_valid():
        word = form.cleaned_data["word"]
        sender = str(request.user.pk or get_ip(request))
        verdicts = check_word(sender, word, sorted(choices, key=lambda each: each != own))
        valid = [verdict for verdict in verdicts if verdict.valid]
        context |= {
            "word": word,
            "own_verdict": verdicts[0],
            "valid": valid,
            "invalid": [verdict for verdict in verdicts if not verdict.valid],
        }
    elif request.user.is_authenticated:
        sent = Proposal.objects.filter(player=request.user).select_related("dictionary")
        context["proposals"] = sent.order_by("-created_at")[:_PROPOSALS_SHOWN]
    response = render(request, "words/check.html", context)
    return remember_choice(request, response, chosen.code) if chosen else response


@require_safe
def define(request: HttpRequest) -> HttpResponse:
    """A fragment for other pages to show: a word's meaning, and the way to report the word."""
    form = _DefineForm(request.GET)
    if not form.is_valid():
        return render(request, "words/define.html", status=422)
    word, edition = form.cleaned_data["word"], form.cleaned_data["edition"]
    alphabet = edition.dictionary.alphabet if edition else ALPHABETS["en"]
    back = ""
    with suppress(ValueError):  # a header that is no URL
        back = HtmxDetails(request).current_url_abs_path or ""
    query = {
        "word": word,
        "dictionary": edition.dictionary_id if edition else "en-intl",
        "next": back,
    }
    context = {
        "word": word,
        "query": urlencode(query),
        "language": alphabet.language,
        "dictionary": edition.dictionary if edition else None,
        "valid": edition and (alphabet.spell(word) or ()) in graph_of(edition.pk),
    }
    return render(request, "words/define.html", context)


@require_safe
def two_letter(request: HttpRequest, code: str = "") -> HttpResponse:
    choices = dictionaries()
    wanted = code or own_dictionary(request, choices).code
    dictionary = next((each for each in choices if each.code == wanted), None)
    if not dictionary or not dictionary.current_id:
        raise Http404
    words = [word for word in graph_of(dictionary.current_id).words(longest=2) if len(word) == 2]

    def entry(letters: tuple[str, ...]) -> tuple[str, str]:
        found = meanings("".join(letters)) if dictionary.language == "en" else []
        return "".join(letters), found[0].glosses[0] if found else ""

    context = {
        "dictionary": dictionary,
        "dictionaries": choices,
        "count": len(words),
        "groups": [list(map(entry, group)) for _, group in groupby(words, lambda word: word[0])],
    }
    response = render(request, "words/two_letter.html", context)
    return remember_choice(request, response, code) if code else response
