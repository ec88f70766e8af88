"""The part of a dictionary that an ordinary player would know."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from words.alphabets import Word
from words.commonness import common_english
from words.graph import WORD_ENDS, WordGraph

_LONGEST_STAND_IN = 7


@lru_cache(maxsize=32)
def known_words(words: WordGraph, size: int) -> WordGraph:
    """The words of `words` up to one of SCOWL's sizes.

    Only English has such a scale. Elsewhere a word counts as better known the more words begin
    with it, since everyday words gather inflections and compounds, and as many words of each
    length are taken as English has.
    """
    english = common_english(size)
    if words.alphabet.language == "en":
        return WordGraph.build(words.alphabet, (w for w in map(tuple, english) if w in words))
    quotas = Counter(map(len, english))
    by_length: dict[int, list[tuple[int, Word]]] = defaultdict(list)
    for family, word in _families(words):
        by_length[len(word)].append((family, word))
    best = (heapq.nlargest(quotas[length], found) for length, found in by_length.items())
    return WordGraph.build(words.alphabet, (word for found in best for _, word in found))


def _families(words: WordGraph) -> Iterator[tuple[int, Word]]:
    """Each short word, after the number of words that begin with it."""
    masks, firsts = words.nodes[::2].tolist(), words.nodes[1::2].tolist()
    # Every node but the root is stored after its children.
    sizes = [0] * len(masks)
    for node in range(1, len(masks)):
        ends, children = divmod(masks[node], WORD_ENDS)
        sizes[node] = ends + sum(sizes[firsts[node] : firsts[node] + children.bit_count()])
    letters = words.alphabet.letters
    stack: list[tuple[Word, int]] = [((), 0)]
    while stack:
        word, node = stack.pop()
        ends, children = divmod(masks[node], WORD_ENDS)
        if ends:
            yield sizes[node], word
        child = firsts[node]
        while children and len(word) < _LONGEST_STAND_IN:
            stack.append(((*word, letters[(children & -children).bit_length() - 1]), child))
            children &= children - 1
            child += 1
