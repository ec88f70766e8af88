from itertools import groupby
from typing import Any, TypeVar

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.display.board import BONUS_TEXTS, render_board, render_tile
from games.display.choices import describe_choice, render_choice_on_board, render_word
from games.engine.choices import Choice
from games.engine.position import Position
from games.engine.search import FoundWord, TooBroad
from games.finder.checks import unknown_words
from games.finder.forms import BoardForm, FinderForm, LettersForm
from games.rules.layouts import STANDARD
from games.services.finding import plays_in, words_from
from players.http.requests import sender_of
from words.queries.editions import dictionaries
from words.views.own_dictionary import own_dictionary, remember_choice

MOST_WORDS = 400

_Form = TypeVar("_Form", bound=FinderForm)


def _form(kind: type[_Form], request: HttpRequest) -> _Form:
    """A search that names no dictionary is in the first, so its address means one thing to all."""
    choices = dictionaries()
    usual = choices[0] if kind.is_asked(request.GET) else own_dictionary(request, choices)
    return kind(request.GET, choices, usual)


@require_safe
def page(request: HttpRequest, name: str, context: dict[str, Any] | None = None) -> HttpResponse:
    """One of the finder's tabs, which hands the dictionary in its address on to the others."""
    code = request.GET.get("dictionary")
    chosen = next((each.code for each in dictionaries() if each.code == code), None)
    response = render(request, f"games/finder/{name}.html", {"chosen": chosen} | (context or {}))
    return remember_choice(request, response, chosen) if chosen else response


@require_safe
def search_letters(request: HttpRequest) -> HttpResponse:
    form = _form(LettersForm, request)
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and form.is_asked(request.GET):
        try:
            found = words_from(sender_of(request), form.query, form.words, form.tile_set)
        except TooBroad:
            form.add_error("pattern", _("That makes too many words. Give more of its letters."))
        else:
            by_length = form.cleaned_data["sort"] == "length"
            context |= _listed(found, by_length, request.GET.get("page"))
    return page(request, "letters", context)


def _listed(found: list[FoundWord], by_length: bool, number: str | None) -> dict[str, Any]:
    """A page of the words, under each length or all under 0."""

    def group_of(word: FoundWord) -> int:
        return len(word.tiles) if by_length else 0

    found = sorted(found, key=lambda word: (-group_of(word), -word.points, -len(word.tiles)))
    shown = Paginator(found, MOST_WORDS).get_page(number)
    groups = [
        (length, [{"found": word, "html": render_word(word.tiles)} for word in words])
        for length, words in groupby(shown, group_of)
    ]
    return {"searched": True, "count": len(found), "shown": shown, "groups": groups}


@require_safe
def search_board(request: HttpRequest) -> HttpResponse:
    form = _form(BoardForm, request)
    valid, tile_set = form.is_valid(), form.tile_set
    context: dict[str, Any] = {
        "form": form,
        "board": render_board(form.bonuses, form.tiles, tile_set, interactive=True),
        "setup": {
            "tiles": {square.number: text for square, text in form.tile_grid.cells.items()},
            "flagged": [square.number for square in form.flagged],
            "layout": form.bonuses.squares,
            "standard": STANDARD.squares,
        },
        "keys": [(letter, render_tile(letter, tile_set)) for letter in tile_set.letters],
        "bonuses": [(bonus, *texts) for bonus, texts in BONUS_TEXTS.items()],
    }
    if valid and form.is_asked(request.GET):
        position = Position(tile_set, form.bonuses, form.tiles, form.cleaned_data["letters"])
        found = plays_in(sender_of(request), position, form.words)
        context |= _best_plays(found, position, form, request.GET.get("play", ""))
    return page(request, "board", context)


def _best_plays(
    found: list[Choice], position: Position, form: BoardForm, wanted: str
) -> dict[str, Any]:
    choices = {str(number): choice for number, choice in enumerate(found, 1)}
    shown = wanted if wanted in choices else "1"
    context = {
        "searched": True,
        "choices": {number: describe_choice(it, position) for number, it in choices.items()},
        "shown": shown,
        "unknown": unknown_words(position.board, form.words),
    }
    if choices:
        context["board"] = render_choice_on_board(choices[shown], position, interactive=True)
    return context
