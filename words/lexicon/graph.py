"""A word list as a minimised graph in one flat array, which processes can share."""

import mmap
from array import array
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from words.lexicon.alphabets import Alphabet, Word

WORD_ENDS = 1 << 31

_Node = tuple[int, int]
_EMPTY: _Node = (0, 0)


class WordGraph:
    """A set of words, each a tuple of letters.

    `nodes` holds one pair of uint32 for each node: (mask, first_child). Bit i of the mask says that
    letter i of the alphabet has a child, and WORD_ENDS that a word ends here. Children lie side by
    side, so the child for letter i is `first_child + popcount(mask & ((1 << i) - 1))`. Node 0 is
    the root. `data` is the stored form: the nodes, then the number of words, all little-endian.
    """

    def __init__(self, alphabet: Alphabet, data: bytes | mmap.mmap) -> None:
        self.alphabet = alphabet
        self.data = memoryview(data)
        numbers = self.data.cast("I")
        self.nodes = numbers[:-1]
        self._count = numbers[-1]

    @classmethod
    def open(cls, alphabet: Alphabet, path: Path) -> "WordGraph":
        """The graph whose `data` is in the file at `path`, mapped rather than read."""
        with path.open("rb") as file:
            return cls(alphabet, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))

    @classmethod
    def build(cls, alphabet: Alphabet, words: Iterable[Word | str]) -> "WordGraph":
        """The graph of `words`, in any order. Text is spelled first; ValueError if it cannot be."""
        keys = [key for key, _ in groupby(sorted(_key(alphabet, word) for word in words))]
        nodes = array("I", _EMPTY)
        # Equal runs of children are stored once, which merges every shared ending.
        runs: dict[tuple[int, ...], int] = {(): 0}
        # The nodes along the latest word, still open to more children.
        masks: list[int] = [0]
        children: list[list[int]] = [[]]

        def close() -> _Node:
            run = tuple(children.pop())
            if run not in runs:
                runs[run] = len(nodes) // 2
                nodes.extend(run)
            return masks.pop(), runs[run]

        previous = b""
        for key in [*keys, b""]:
            while not key.startswith(previous[: len(masks) - 1]):
                node = close()
                children[-1].extend(node)
            for letter in key[len(masks) - 1 :]:
                masks[-1] |= 1 << letter
                masks.append(0)
                children.append([])
            if key:
                masks[-1] |= WORD_ENDS
            previous = key
        nodes[0], nodes[1] = close()
        nodes.append(len(keys))
        return cls(alphabet, nodes.tobytes())

    def changed(self, added: Iterable[Word] = (), removed: Iterable[Word] = ()) -> "WordGraph":
        """A copy with some words added and some removed, in far less time than a new build.

        Only the path of each word is written again, so the copy is not quite minimal.
        """
        nodes = array("I", self.nodes.tobytes())
        count = self._count
        for word, wanted in (dict.fromkeys(added, True) | dict.fromkeys(removed, False)).items():
            if (word in self) != wanted:
                root = nodes[0], nodes[1]
                nodes[0], nodes[1] = _toggle(nodes, root, _key(self.alphabet, word))
                count += 1 if wanted else -1
        nodes.append(count)
        return WordGraph(self.alphabet, nodes.tobytes())

    def __len__(self) -> int:
        return self._count

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, tuple):
            raise TypeError("A word is a tuple of letters. Use Alphabet.spell on text.")
        nodes, index = self.nodes, self.alphabet.index
        at = 0
        for letter in word:
            if letter not in index:
                return False
            mask, bit = nodes[at], 1 << index[letter]
            if not mask & bit:
                return False
            at = 2 * (nodes[at + 1] + (mask & (bit - 1)).bit_count())
        return nodes[at] >= WORD_ENDS

    def __iter__(self) -> Iterator[Word]:
        return self.words()

    def words(self, longest: int | None = None) -> Iterator[Word]:
        """The words of at most `longest` tiles, in the order of the alphabet."""
        nodes, letters = self.nodes, self.alphabet.letters
        stack: list[tuple[Word, int]] = [((), 0)]
        while stack:
            word, node = stack.pop()
            mask = nodes[2 * node]
            if mask >= WORD_ENDS:
                yield word
                mask -= WORD_ENDS
            if len(word) == longest:
                continue
            child = nodes[2 * node + 1] + mask.bit_count()
            while mask:
                last = mask.bit_length() - 1
                mask ^= 1 << last
                child -= 1
                stack.append(((*word, letters[last]), child))


def _key(alphabet: Alphabet, word: Word | str) -> bytes:
    letters = alphabet.spell(word) if isinstance(word, str) else word
    try:
        if letters:
            return bytes(map(alphabet.index.__getitem__, letters))
    except KeyError:
        pass
    raise ValueError(f"{word!r} cannot be spelled with the tiles of {alphabet.language}")


def _toggle(nodes: "array[int]", node: _Node, key: bytes) -> _Node:
    """`node` with the word `key` beneath it switched on or off. New nodes go at the array's end."""
    mask, first = node
    if not key:
        return mask ^ WORD_ENDS, first
    bit = 1 << key[0]
    run = nodes[2 * first : 2 * (first + (mask & ~WORD_ENDS).bit_count())]
    at = 2 * (mask & (bit - 1)).bit_count()
    child = _EMPTY
    if mask & bit:
        child = run[at], run[at + 1]
        del run[at : at + 2]
    child = _toggle(nodes, child, key[1:])
    if child[0]:
        run[at:at] = array("I", child)
        mask |= bit
    else:
        mask &= ~bit
    first = len(nodes) // 2
    nodes.extend(run)
    return mask, first
