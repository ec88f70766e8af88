"""What a word's regular forms might be. Only a dictionary can say which of them exist."""

from collections.abc import Iterator

_ENDINGS = {
    "en": "S ES ED ING ER EST",
    "nl": "S E N T EN DE TE JE",
    "sv": "S N T A R EN ET AR ER OR NA DE",
    "nb": "S E R N T A EN ET ER NE TE",
    "da": "S E R N T EN ET ER NE DE TE",
    "de": "S E N T R EN ER ES EM ST TE",
    "fr": "S E X R Z ES NT",
    "es": "S N R ES",
    "pt": "S M R ES",
    "fi": "N T A Ä",
}


def inflections(language: str, word: str) -> Iterator[str]:
    """`word`, in upper case, with each of its language's common endings."""
    for ending in _ENDINGS[language].split():
        yield word + ending
        if language == "en" and ending != "S":
            yield _english_stem(word) + ending


def _english_stem(word: str) -> str:
    """As in BAKING, TRIED and BEGGED."""
    return word[:-1] + {"E": "", "Y": "I"}.get(word[-1], word[-1] * 2)
