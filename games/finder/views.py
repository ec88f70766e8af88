from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.display.board import BONUS_TEXTS, render_board, render_tile
from games.display.choices import describe_choice, render_choice_on_board, render_word
from games.engine.choices import Choice
from games.engine.position import Position
from games.engine.search import FoundWord, TooBroad, find_words
from games.finder.checks import unknown_words
from games.finder.forms import BoardForm, LettersForm
from games.rules.layouts import STANDARD
from games.rules.turns import Play
from players.limits import Limit
from players.requests import sender_of

SEARCHES = Limit("finder", count=60, seconds=60)
MOST_WORDS = 400
_MOST_PLAYS = 15


@require_safe
def search_letters(request: HttpRequest) -> HttpResponse:
    form = LettersForm(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and form.query.rack:
        SEARCHES.spend(sender_of(request))
        try:
            found = find_words(form.query, form.words, form.tile_set)
        except TooBroad:
            advice = _("That makes too many words. Give fewer board letters, or a first letter.")
            form.add_error("board_letters", advice)
        else:
            context |= {"searched": True, "count": len(found), "shown": min(len(found), MOST_WORDS)}
            context["groups"] = _grouped(found, by_length=form.cleaned_data["sort"] == "length")
    return render(request, "finder/letters.html", context)


def _grouped(found: list[FoundWord], by_length: bool) -> list[tuple[int, list[dict[str, Any]]]]:
    """The words to show under each length, or all of them under 0."""

    def group_of(word: FoundWord) -> int:
        return len(word.tiles) if by_length else 0

    found = sorted(found, key=lambda word: (-group_of(word), -word.points, -len(word.tiles)))
    return [
        (length, [{"found": word, "html": render_word(word.tiles)} for word in words])
        for length, words in groupby(found[:MOST_WORDS], group_of)
    ]


@require_safe
def search_board(request: HttpRequest) -> HttpResponse:
    form = BoardForm(request.GET)
    valid, tile_set, fields = form.is_valid(), form.tile_set, form.cleaned_data
    layout, board = fields.get("layout", STANDARD), fields.get("board", {})
    context: dict[str, Any] = {
        "form": form,
        "board": render_board(layout, board, tile_set, interactive=True),
        "setup": {
            "tiles": {square.number: str(tile) for square, tile in board.items()},
            "layout": layout.squares,
            "standard": STANDARD.squares,
        },
        "keys": [(letter, render_tile(letter, tile_set)) for letter in tile_set.letters],
        "bonuses": [(bonus, *texts) for bonus, texts in BONUS_TEXTS.items()],
    }
    if valid and fields["letters"]:
        SEARCHES.spend(sender_of(request))
        position = Position(tile_set, layout, board, fields["letters"])
        context |= _best_plays(position, form, request.GET.get("play", ""))
    return render(request, "finder/board.html", context)


def _best_plays(position: Position, form: BoardForm, wanted: str) -> dict[str, Any]:
    from games.engine.moves import best_plays  # Loads numba, which most web processes never need.

    choices = {
        str(number): Choice(Play(play.placements), play.points, play.kept)
        for number, play in enumerate(best_plays(position, form.words, _MOST_PLAYS), 1)
    }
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
