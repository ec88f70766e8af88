"""The compressed form of a graph, as the package and the database hold it."""

import hashlib
import lzma

from words.lexicon.alphabets import Alphabet
from words.lexicon.graph import WordGraph


def pack(graph: WordGraph) -> bytes:
    # lp and pb tell xz that the data comes in nodes of 2**3 bytes.
    options = {"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 1, "lp": 3, "pb": 3}
    return lzma.compress(graph.data, filters=[options])


def unpack(alphabet: Alphabet, packed: bytes) -> WordGraph:
    return WordGraph(alphabet, lzma.decompress(packed))


def digest(graph: WordGraph) -> str:
    """A name for a built graph: the same for the same words, whichever xz packed them."""
    return hashlib.sha256(graph.alphabet.language.encode() + graph.data).hexdigest()
