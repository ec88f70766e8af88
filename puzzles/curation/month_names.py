"""Months and weekdays in the languages that the site is played in, from Django's translations."""

import re
import unicodedata
from functools import cache

from django.utils import translation
from django.utils.dates import MONTHS, MONTHS_3, WEEKDAYS

_LANGUAGES = ("en", "da", "de", "es", "fr", "nb", "nl", "pt", "sv")
_SHORTEST = 3
_WORD = re.compile(r"([A-Z]+)(?:\.|-FEIRA)?")
# As in "den 20 mars", "20 de marzo de 2027" and "1er mars".
_FILLERS = {"DEN", "DE", "DEL", "ER"}


def in_english(text: str) -> str:
    """`text` in plain capitals, with its month named in English and no weekday."""
    return _WORD.sub(lambda word: _english_words().get(word[1], word[0]), _plain(text))


@cache
def _english_words() -> dict[str, str]:
    """A name may be cut short, unless that makes it two months, as JUI does in French."""
    with translation.override("en"):
        english = {number: _plain(str(name)) for number, name in MONTHS.items()}
    dropped = set(_FILLERS)
    months = {"MRZ": {"MARCH"}}  # German Excel's spelling, which Django lacks
    for language in _LANGUAGES:
        with translation.override(language):
            for name in WEEKDAYS.values():
                dropped.update(_starts(str(name)))
            for number, name in [*MONTHS.items(), *MONTHS_3.items()]:
                for start in _starts(str(name)):
                    months.setdefault(start, set()).add(english[number])
    clear = {start: names.pop() for start, names in months.items() if len(names) == 1}
    return dict.fromkeys(dropped, "") | clear


def _starts(name: str) -> list[str]:
    word = _WORD.findall(_plain(name))[0]
    return [word[:length] for length in range(_SHORTEST, len(word) + 1)]


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.upper().replace("Ø", "O"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
