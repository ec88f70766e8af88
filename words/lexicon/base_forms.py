"""The form under which a dictionary would list a word: LOPEN for GELOPEN.

Each language's zip file has a member for each first letter, so a look-up unpacks little. A line
holds, between tabs, a stem, the base form's ending, and the other forms' endings.
"""

import re
import zipfile
from collections.abc import Container, Iterator
from functools import lru_cache

from words.shipped import DATA


def base_form(language: str, word: str) -> str | None:
    """For a word in upper case, or None if it is a base form itself or we do not know."""
    stems = "|".join(re.escape(word[:length]) for length in range(len(word) + 1))
    for stem, base, endings in re.findall(f"\n({stems})\t(.*)\t(.*)", _member(language, word[:1])):
        if word.removeprefix(stem) in endings.split(" "):
            return f"{stem}{base}"
    return None


def other_forms(language: str, bases: Container[str]) -> Iterator[str]:
    """The forms that are listed under any of `bases`, all in upper case. It reads every member."""
    with zipfile.ZipFile(DATA / "base_forms" / f"{language}.zip") as archive:
        for name in archive.namelist():
            for line in archive.read(name).decode().splitlines():
                stem, base, endings = line.split("\t")
                if stem + base in bases:
                    yield from (stem + ending for ending in endings.split(" "))


@lru_cache(maxsize=32)
def _member(language: str, name: str) -> str:
    with zipfile.ZipFile(DATA / "base_forms" / f"{language}.zip") as archive:
        return "\n" + archive.read(name).decode() if name in archive.namelist() else ""
