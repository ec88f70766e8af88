"""Slurs and obscenities, model-labelled. People may play them; the site itself never does."""

import lzma
from functools import cache

from words.shipped import DATA


@cache
def offensive_words(language: str) -> frozenset[str]:
    """The shipped list, in upper case, with inflected forms. Empty for a language without one."""
    path = DATA / "offensive" / f"{language}.txt.xz"
    if not path.exists():
        return frozenset()
    return frozenset(lzma.decompress(path.read_bytes()).decode().split())
