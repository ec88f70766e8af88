"""The dictionary that a page opens in when its address names none."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation.trans_real import parse_accept_lang_header

from words.models import Dictionary

_COOKIE = "dictionary"
_YEAR = 365 * 24 * 3600
_SAME_LANGUAGE = {"no": "nb", "nn": "nb"}
_AMERICAN = ("en", "en-us", "en-ca")


class LastGame(NamedTuple):
    id: int
    dictionary: str


# Each gives a player's latest game. Apps with games lie above this one, and add their own.
last_game_sources: list[Callable[[Any], LastGame | None]] = []


def own_dictionary(request: HttpRequest, choices: Sequence[Dictionary]) -> Dictionary:
    """The visitor's last choice or last game, whichever is later; else by their language."""
    by_code = {dictionary.code: dictionary for dictionary in choices}
    game = _last_game(request)
    chosen, _, after = request.COOKIES.get(_COOKIE, "").partition(":")
    codes = [chosen if after == str(game.id) else "", game.dictionary, *_spoken(request, choices)]
    return next((by_code[code] for code in codes if code in by_code), choices[0])


def remember_choice(request: HttpRequest, response: HttpResponse, code: str) -> HttpResponse:
    """Make `code` this browser's own dictionary, until its player begins another game."""
    value = f"{code}:{_last_game(request).id}"
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(_COOKIE, value, _YEAR, secure=secure, httponly=True, samesite="Lax")
    return response


def _last_game(request: HttpRequest) -> LastGame:
    sources = last_game_sources if request.user.is_authenticated else []
    return next(filter(None, (source(request.user) for source in sources)), LastGame(0, ""))


def _spoken(request: HttpRequest, choices: Sequence[Dictionary]) -> Iterator[str]:
    """Codes for the visitor's languages. There are dictionaries in more than the site speaks."""
    tags = [tag for tag, _ in parse_accept_lang_header(request.headers.get("Accept-Language", ""))]
    if language := getattr(request.user, "language", ""):
        tags = [*(tag for tag in tags if tag.partition("-")[0] == language), language]
    for tag in tags:
        language = tag.partition("-")[0]
        if language == "en" and tag not in _AMERICAN:
            yield "en-intl"
        language = _SAME_LANGUAGE.get(language, language)
        yield from (each.code for each in choices if each.language == language)
