"""How well known a word is, on the scale of SCOWL's sizes: the lower, the more people know it.

Sizes 10, 20, 35 and 50 take in about 4,000, 11,000, 40,000 and 63,000 English words. No other
source ranks its words, so for other languages length stands in: a short word counts as better
known than a long one.
"""

import lzma
from collections.abc import Mapping
from functools import cache

from words.shipped import DATA

SIZES = (10, 20, 35, 40, 50, 55, 60)
RARE = 80

_SIZE_BY_LENGTH = {2: 10, 3: 10, 4: 10, 5: 20, 6: 35, 7: 35, 8: 50, 9: 50, 10: 60}


def commonness(language: str, word: str) -> int:
    """One of SIZES, or RARE, for a word in upper case. It does not say that the word is valid."""
    if language == "en":
        return _english_sizes().get(word, RARE)
    return _SIZE_BY_LENGTH.get(len(word), RARE)


@cache
def common_english(size: int) -> frozenset[str]:
    """The words of `en-intl`, in upper case, whose size is at most `size`."""
    return frozenset(word for word, its_size in _english_sizes().items() if its_size <= size)


@cache
def _english_sizes() -> Mapping[str, int]:
    sizes: dict[str, int] = {}
    for line in lzma.decompress((DATA / "commonness-en.txt.xz").read_bytes()).decode().splitlines():
        size, *words = line.split()
        sizes |= dict.fromkeys(words, int(size))
    return sizes
