"""A filter that tells, in one look, that no word is made of some letters.

Each letter has a random key, and the sum of a word's keys is the same for all its anagrams. The
sum picks a bucket, and three of that bucket's 32 marks, which the word sets: a Bloom filter. The
bucket also holds the letters that its words have in each place. The filter may let through letters
that make no word, so what passes is still spelled out in the word graph.

Arrays
    marks    uint32 [bucket]
    places   uint32 [bucket, place in the word modulo PLACES], a set of letters
    missing  uint32 [bucket of a word less one letter], the set of those letters, for a blank
"""

from functools import lru_cache
from random import Random

import numpy as np

from games.engine.compiling import inner, int64, kernel, popcount
from games.engine.kernels import ANY_LETTER, WORD_END, Array
from games.rules.board import SIZE
from words.lexicon.graph import WordGraph

# Short enough that the sum of a line's keys fits a signed number.
KEYS = np.array([Random(letter).getrandbits(58) for letter in range(32)], np.int64)
PLACES = 4

# 19 MB in all. A larger dictionary crowds the buckets, which costs time and never a play.
_MOST_BUCKETS = 1 << 19

# The rows of the path that `_fill` is on, by depth.
_OPTIONS, _CHILD, _SUM, _BIT = range(4)


@lru_cache(maxsize=1)
def anagram_filter(words: WordGraph) -> tuple[Array, Array, Array]:
    """The three arrays. They are made so quickly that a process keeps only the latest."""
    buckets = min(_MOST_BUCKETS, 1 << (len(words) * 3 // 4).bit_length())
    # numpy asks for huge pages for a block this large, which makes each look quicker.
    block = np.empty((1 + PLACES + 4) * buckets, np.uint32)
    block.fill(0)
    places, marks, missing = np.split(block, [PLACES * buckets, (PLACES + 1) * buckets])
    places = places.reshape(buckets, PLACES)
    graph = np.frombuffer(words.nodes, np.uint32).reshape(-1, 2)
    _fill(graph, np.zeros((4, SIZE + 1), np.int64), marks, places, missing)
    return marks, places, missing


@inner
def bucket_of(buckets: Array, total: int) -> int:
    return total >> 20 & len(buckets) - 1


@inner
def _marks_of(total: int) -> int:
    return 1 << (total & 31) | 1 << (total >> 5 & 31) | 1 << (total >> 10 & 31)


@inner
def may_be_word(marks: Array, total: int) -> bool:
    """Whether the letters whose keys sum to `total` pass the filter."""
    return not _marks_of(total) & ~int64(marks[bucket_of(marks, total)])


@kernel
def _fill(graph: Array, path: Array, marks: Array, places: Array, missing: Array) -> None:
    path[_OPTIONS, 0], path[_CHILD, 0] = graph[0, 0] & ANY_LETTER, graph[0, 1]
    depth = 0
    while depth >= 0:
        options, node = path[_OPTIONS, depth], path[_CHILD, depth]
        if not options or depth == SIZE:
            depth -= 1
            continue
        bit = options & -options
        path[_OPTIONS, depth], path[_CHILD, depth], path[_BIT, depth] = options ^ bit, node + 1, bit
        total = path[_SUM, depth] + KEYS[popcount(bit - 1)]
        depth += 1
        path[_OPTIONS, depth], path[_CHILD, depth] = graph[node, 0] & ANY_LETTER, graph[node, 1]
        path[_SUM, depth] = total
        if graph[node, 0] >= WORD_END:
            bucket = bucket_of(marks, total)
            marks[bucket] |= _marks_of(total)
            for place in range(depth):
                bit = path[_BIT, place]
                places[bucket, place % PLACES] |= bit
                missing[bucket_of(missing, total - KEYS[popcount(bit - 1)])] |= bit
