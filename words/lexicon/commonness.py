"""How well known a word is, on the scale of SCOWL's sizes: the lower, the more people know it.

In English, sizes 10, 20, 35 and 50 take in about 4,000, 11,000, 40,000 and 63,000 words. Other
languages are ranked by how often each form is written, and cut into sizes much like those.
"""

import lzma
from collections.abc import Mapping
from functools import cache

from words.shipped import DATA

SIZES = (10, 20, 35, 40, 50, 55, 60)
FAMILIAR = 35
RARE = 80


def commonness(language: str, word: str) -> int:
    """One of SIZES, or RARE, for a word in upper case. It does not say that the word is valid."""
    return next((size for size, text in _by_size(language).items() if f" {word} " in text), RARE)


def common_words(language: str, size: int) -> frozenset[str]:
    """The words of the language's widest shipped list, in upper case, up to `size`."""
    lines = (text for its_size, text in _by_size(language).items() if its_size <= size)
    return frozenset("".join(lines).split())


def namesakes(language: str) -> frozenset[str]:
    """The words up to FAMILIAR that are also names, and may be common only as those."""
    path = DATA / "commonness" / f"{language}.names.txt.xz"
    return frozenset(lzma.decompress(path.read_bytes()).decode().split())


@cache
def _by_size(language: str) -> Mapping[int, str]:
    """Each size's words between spaces. As a set, they would cost a process 10 MB a language."""
    text = lzma.decompress((DATA / "commonness" / f"{language}.txt.xz").read_bytes()).decode()
    lines = (line.partition(" ") for line in text.splitlines())
    return {int(size): f" {words} " for size, _, words in lines}
