"""Tells a list in Mac Roman or DOS from one in Windows-1252, as which any of them decodes."""

import re
from itertools import islice

from words.importing.tables import BadFile

_RIVALS = {"mac-roman": "Mac Roman", "cp850": "the encoding of DOS"}
_SAMPLE_WORDS = 2000
_ACCENTED = {
    "en": "é",
    "nl": "éèêëïöü",
    "sv": "åäöé",
    "nb": "æøåé",
    "da": "æøåé",
    "de": "äöüß",
    "fr": "àâçéèêëîïôùûüœ",
    "es": "áéíñóúü",
    "pt": "áàâãçéêíóôõú",
    "fi": "äöå",
}


def refuse_old_encodings(data: bytes, language: str) -> None:
    """Raises BadFile if one of them gives more words of the language than Windows-1252 does."""
    if b"\0" in data or "\ufffd" not in data.decode(errors="replace"):
        return  # Unicode, or no text at all
    runs = (run[0] for run in re.finditer(rb"[A-Za-z\x80-\xff]{2,}", data))
    sample = list(islice((run for run in runs if not run.isascii()), _SAMPLE_WORDS))
    spelled = re.compile(f"[a-z{_ACCENTED[language]}]+")

    def words_in(encoding: str) -> list[str]:
        words = (run.decode(encoding, "replace") for run in sample)
        cased = (word for word in words if word.isupper() or word[1:].islower())
        return [word for word in cased if spelled.fullmatch(word.lower())]

    best = max(["cp1252", *_RIVALS], key=lambda encoding: len(words_in(encoding)))
    if best in _RIVALS:
        raise BadFile(
            f"It seems to be in {_RIVALS[best]}, in which it has {words_in(best)[0][:40]!r}. "
            f"If so, give --encoding {best}. If it is from Windows, give --encoding cp1252."
        )
