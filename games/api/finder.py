"""The word finder, by the forms and limits of its pages."""

from typing import TypeVar

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from ninja import Query, Router

from core.api.paging import Page, Paging
from core.api.refusals import check_form
from core.api.shapes import Filters, Reply
from core.refusals import Refused
from games.api.states import Placement, placements_of
from games.engine.choices import Choice
from games.engine.position import Position
from games.engine.search import TooBroad
from games.finder.forms import BoardForm, FinderForm, LettersForm
from games.rules.board import letters_of, runs_formed
from games.rules.turns import Play
from games.services.finding import plays_in, words_from
from players.http.requests import sender_of
from words.queries.editions import dictionaries

router = Router(tags=["Words"])

_Form = TypeVar("_Form", bound=FinderForm)


class WordSearch(Paging):
    dictionary: str
    """A code from `/dictionaries`."""
    letters: str = ""
    """A rack, with `?` for a blank."""
    board_letters: str = ""
    """Each word goes through at least one of these."""
    pattern: str = ""
    """`?` is any one letter, and `*` any number."""
    start: str = ""
    end: str = ""
    length: int | None = None


class PlaySearch(Filters):
    dictionary: str
    """A code from `/dictionaries`."""
    letters: str
    """A rack, with `?` for a blank."""
    board: str = ""
    """15 rows of 15, joined by `/`. `.` is empty, lower case a blank, and `[CH]` one tile."""
    layout: str = ""
    """The same, in the characters of a game's `layout`. Empty for the standard one."""


class FoundWord(Reply):
    word: str
    tiles: list[str]
    """In lower case for a blank."""
    points: int
    """With no bonus squares."""


class FoundPlay(Reply):
    word: str
    """The main one."""
    tiles: list[Placement]
    points: int
    kept: list[str]


class FoundPlays(Reply):
    plays: list[FoundPlay]


@router.get("/finder/words", response=Page[FoundWord], summary="Find words")
def find_words(request: HttpRequest, search: Query[WordSearch]) -> Page[FoundWord]:
    """Those that a rack makes or that fit a pattern, the highest score first."""
    form = _checked(LettersForm, search)
    try:
        found = words_from(sender_of(request), form.query, form.words, form.tile_set)
    except TooBroad:
        wording = _("That makes too many words. Give more of its letters.")
        raise Refused(wording, "too_broad") from None
    page, after = search.of_ranking(sorted(found, key=lambda word: -word.points))
    items = [
        FoundWord(word=word.text, tiles=[str(one.tile) for one in word.tiles], points=word.points)
        for word in page
    ]
    return Page[FoundWord](items=items, next=after)


@router.get("/finder/plays", response=FoundPlays, summary="Find plays")
def find_plays(request: HttpRequest, search: Query[PlaySearch]) -> FoundPlays:
    """The 15 that score most on a board, the best first."""
    form = _checked(BoardForm, search)
    position = Position(form.tile_set, form.bonuses, form.tiles, form.cleaned_data["letters"])
    found = plays_in(sender_of(request), position, form.words)
    return FoundPlays(plays=[_play(choice, position) for choice in found])


def _checked(kind: type[_Form], search: Filters) -> _Form:
    query, choices = QueryDict(mutable=True), dictionaries()
    query.update({name: str(value) for name, value in search if value is not None})
    check_form(form := kind(query, choices, choices[0]))
    return form


def _play(choice: Choice, position: Position) -> FoundPlay:
    assert isinstance(choice.action, Play)
    placed = choice.action.placements
    return FoundPlay(
        word="".join(letters_of(runs_formed(position.board, placed)[0])),
        tiles=placements_of(placed),
        points=choice.points,
        kept=list(choice.kept),
    )
