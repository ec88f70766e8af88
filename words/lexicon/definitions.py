"""What English words mean: WordNet's senses, and our own for short words that it lacks.

The shipped zip file has a member for each pair of opening letters, so a look-up unpacks only a
small part of it. A line holds a word and its fields, between tabs. A field is `n gloss` for a
noun's sense (v, a and r for the other parts of speech, and - for ours), or `>n BASE` for a form of
the noun BASE.
"""

import re
import zipfile
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlencode

from words.shipped import DATA

_QUOTED = re.compile(r"`([^`]*?)'(?!\w)")  # WordNet's way of quoting


@dataclass(frozen=True)
class Meaning:
    headword: str  # the word itself, or the one that it is a form of
    part: str  # "n", "v", "a", "r", or "-" where none is given
    glosses: tuple[str, ...]


def meanings(word: str) -> list[Meaning]:
    """The meanings of an upper-case word, its own before those of words that it is a form of."""
    fields = _fields(word)
    found = [Meaning(word, part, tuple(fields[part])) for part in fields if part[0] != ">"]
    for mark in fields:
        if mark[0] == ">":
            base, part = fields[mark][0], mark[1]
            if glosses := _fields(base).get(part):
                found.append(Meaning(base, part, tuple(glosses)))
    return found


def wiktionary_url(language: str, word: str) -> str:
    """A search, since tiles do not say which accents and capitals the entry's title has."""
    site = "no" if language == "nb" else language
    return f"https://{site}.wiktionary.org/w/index.php?{urlencode({'search': word.lower()})}"


def member_for(word: str) -> str:
    """Two-letter words share a member, because one page shows them all."""
    return word[:2] if len(word) > 2 else "short"


def _fields(word: str) -> dict[str, list[str]]:
    line = _member(member_for(word)).partition(f"\n{word}\t")[2].partition("\n")[0]
    fields: dict[str, list[str]] = {}
    for field in filter(None, line.split("\t")):
        mark, _, text = field.partition(" ")
        fields.setdefault(mark, []).append(_QUOTED.sub(r"‘\1’", text))
    return fields


@lru_cache(maxsize=16)
def _member(name: str) -> str:
    with zipfile.ZipFile(DATA / "definitions" / "en.zip") as archive:
        return "\n" + archive.read(name).decode() if name in archive.namelist() else ""
